"""The labelling job: records in chunks, run here, in workers or on Dask, and written in order."""

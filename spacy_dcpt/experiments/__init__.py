"""The experiments of both papers: `sources` to `running` to `report`, as `tables` lists them."""

title: "spacy-dcpt"
description: "Trains and evaluates Chinese semantic role labelers. See docs/training.md."

vars:
  base: "zh_core_web_md"
  # A file in configs/systems/, without its suffix.
  system: "default"
  # Holds the folders train, dev and test.
  corpus: "assets/corpus"
  format: "notation"
  lexicon: "assets/lexicon.txt"
  version: "0.1.0"
  # For `experiments` on the LDC's corpora: see docs/papers.md.
  verbs: ""
  nouns: ""
  brackets: ""
  frames: ""
  encoding: "utf-8"
  conll09_train: ""
  conll09_test: ""
  bad_pointers: "stop"
  # A Markdown page whose tables `experiments` replaces.
  page: ""

directories: ["assets", "configs", "corpus", "training", "metrics", "packages"]

workflows:
  all: [fetch, convert, train, evaluate]

commands:
  - name: fetch
    help: "Copy the base pipeline into training/, fetching it first if it is absent"
    script:
      - "python -m spacy_dcpt fetch ${vars.base} --output training/base"
    outputs: ["training/base/meta.json"]

  - name: convert
    help: "Convert the corpus to DocBin"
    script:
      - "python -m spacy_dcpt convert ${vars.corpus}/train --from ${vars.format} --output corpus/train.spacy"
      - "python -m spacy_dcpt convert ${vars.corpus}/dev --from ${vars.format} --output corpus/dev.spacy"
      - "python -m spacy_dcpt convert ${vars.corpus}/test --from ${vars.format} --output corpus/test.spacy"
    deps: ["${vars.corpus}"]
    outputs: ["corpus/train.spacy", "corpus/dev.spacy", "corpus/test.spacy"]

  - name: train
    help: "Train the system on the base pipeline's parses"
    script:
      - >-
        python -m spacy train configs/pipeline.cfg --output training/${vars.system}
        --paths.train corpus/train.spacy --paths.dev corpus/dev.spacy --paths.base training/base
        --paths.system configs/systems/${vars.system}.cfg --paths.lexicon ${vars.lexicon}
    deps:
      - "configs/pipeline.cfg"
      - "configs/systems/${vars.system}.cfg"
      - "corpus/train.spacy"
      - "corpus/dev.spacy"
      - "training/base/meta.json"
      - "${vars.lexicon}"
    outputs: ["training/${vars.system}/model-last/dcpt_srl/model.zip"]

  - name: evaluate
    help: "Score the trained pipeline on the test split, from raw text"
    script:
      - >-
        python -m spacy evaluate training/${vars.system}/model-last corpus/test.spacy
        --spans-key dcpt_srl --output metrics/${vars.system}.json
    deps: ["training/${vars.system}/model-last/dcpt_srl/model.zip", "corpus/test.spacy"]
    outputs: ["metrics/${vars.system}.json"]

  - name: experiments
    help: "Train the systems of both papers, and write every table"
    script:
      - >-
        python -m spacy_dcpt experiments "${vars.corpus}" --from ${vars.format} --output metrics
        --base "${vars.base}" --pointers "${vars.verbs}" --pointers "${vars.nouns}"
        --brackets "${vars.brackets}" --frames "${vars.frames}" --encoding ${vars.encoding}
        --conll09-train "${vars.conll09_train}" --conll09-test "${vars.conll09_test}"
        --bad-pointers ${vars.bad_pointers} --page "${vars.page}"
    outputs_no_cache: ["metrics/experiments.md", "metrics/experiments.json"]

  - name: bundle
    help: "Make the trained model the one that ships in the package"
    script:
      - >-
        python -c "import shutil, sys; shutil.copyfile(*sys.argv[1:])"
        training/${vars.system}/model-last/dcpt_srl/model.zip spacy_dcpt/data/model.zip
    deps: ["training/${vars.system}/model-last/dcpt_srl/model.zip"]
    outputs: ["spacy_dcpt/data/model.zip"]

  - name: package
    help: "Build a wheel of the whole trained pipeline"
    script:
      - >-
        python -m spacy package training/${vars.system}/model-last packages
        --name dcpt --version ${vars.version} --build wheel --force
    deps: ["training/${vars.system}/model-last/dcpt_srl/model.zip"]
    outputs_no_cache: ["packages"]

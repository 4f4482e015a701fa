# For `snakemake --sdm conda`. Jobs import fewlabel itself from src/.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - autograd=1.9
  - jinja2=3.1
  - matplotlib-base=3.11
  - numpy=2.4
  - openpyxl=3.1
  - pandas=3.0
  - requests=2.34
  - safetensors=0.8
  - scikit-learn=1.9
  - scipy=1.17
  - tenacity=9.2
  - tokenizers=0.23
  - tqdm=4.70
  - urllib3=2.8
  - pip
  - pip:
      - arro3-io==0.9.1
      - chardet==7.8.0
      - polars==2.2.0
      - rdata==1.1.0
      - selectolax==1.0.2
      - wordllama==0.2.2.post0

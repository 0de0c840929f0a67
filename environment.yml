name: fmlearn
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - numpy
  - scipy
  - pandas
  - scikit-learn
  - matplotlib-base
  - pillow
  - sympy
  - pywavelets
  - polib
  - pooch
  - requests
  - tqdm
  - joblib
  - threadpoolctl
  - openpyxl
  - ipywidgets
  - jupyterlab
  - jupytext
  - nbclient
  - pytest
  - nbval
  - pip
  - pip:
      - -e .

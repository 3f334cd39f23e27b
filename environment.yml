name: ldaproto
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - matplotlib-base>=3.9
  - numba>=0.62
  - numpy>=2.2
  - pandas>=2.2
  - scikit-learn>=1.6
  - scipy>=1.15
  - pip
  - pip:
      - --editable .[test]

name: hclust-teach
channels:
  - conda-forge
dependencies:
  - python>=3.11
  - anywidget>=0.9.21
  - biopython>=1.84
  - contourpy>=1.3
  - ffmpeg
  - ipywidgets>=7.7.1
  - joblib>=1.4
  - jupyterlab>=4.4
  - liac-arff>=2.5
  - matplotlib-base>=3.10
  - numpy>=2.1
  - openpyxl>=3.1.5
  - pandas>=2.2.2
  - pillow>=11.0
  - python-pptx>=1.0.2
  - rapidfuzz>=3.9
  - reportlab>=4.2
  - scikit-learn>=1.6
  - scipy>=1.16
  - tqdm>=4.66
  - pip
  - pip:
      - .

# From the project's folder: conda env create -f environment.yml
name: cardgames
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - click>=8.2
  - cloudpickle>=3
  - comm>=0.2
  - filelock>=3.13
  - ipykernel>=6.29
  - ipython>=8.12
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyter_client>=8.6
  - jupyter_core>=5.7
  - jupyter_server>=2.14
  - jupyterlab>=4.2
  - matplotlib-base>=3.9
  - nbclient>=0.10
  - nbconvert>=7.16
  - nbformat>=5.10.3
  - nbval>=0.11,<0.12
  - numpy>=2
  - platformdirs>=4
  - psutil>=6
  - pygments>=2.15
  - pytest>=8
  - pyzmq>=25
  - segno>=1.6
  - tornado>=6.4
  - tqdm>=4.66
  - traitlets>=5.14
  - voila>=0.5.11,<0.6
  - nodejs>=18  # only for cardgames publish
  - pip
  - pip:
      - .

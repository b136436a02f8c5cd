# For conda and for Binder. A binder/ folder would hide this file from Binder.
name: tetris-edu
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - anywidget>=0.11
  - ipycanvas>=0.14.3,<0.15
  - ipykernel>=6.29
  - ipywidgets>=8.1,<9
  - jupyterlab>=4.4,<5
  - nbval>=0.11
  - numpy>=2
  - pytest>=8
  - pip
  - pip:
      # Not editable: on Binder, students work in lessons/, and the package needs its own blank copy of them.
      - .

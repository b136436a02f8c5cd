"""The course as a static site: JupyterLite, with a Python that runs in the browser."""

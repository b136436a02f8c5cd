"""The browser's Python as files: pinned downloads, and the bundles that are made of them."""

# Publishes this copy of the course to its GitHub Pages. docs/setup.md has the clicks.
name: Publish the site

on:
  workflow_dispatch:
    inputs:
      lessons:
        description: Lessons, such as 0-4
        default: 0-9
        required: true
      solutions:
        description: Let students see solutions
        type: boolean
        default: true
      language:
        description: The language that it opens in, en or zh
        default: en
        required: true

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - name: Check that Pages is switched on, under Settings
        uses: actions/configure-pages@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Build
        env:
          LESSONS: ${{ inputs.lessons }}
          SITE_LANGUAGE: ${{ inputs.language }}
          NO_SOLUTIONS: ${{ !inputs.solutions && '--no-solutions' || '' }}
        run: |
          shopt -s nullglob
          own=(own/*.py own/*.ipynb)  # a teacher's own exercises
          python course.py site site --lessons="$LESSONS" --language="$SITE_LANGUAGE" ${NO_SOLUTIONS:+"$NO_SOLUTIONS"} "${own[@]/#/--add=}"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5

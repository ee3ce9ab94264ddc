name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/qbash
            ~/.m2/repository
          key: ${{ runner.os }}-${{ runner.arch }}-${{ hashFiles('deploy/conda-packages.txt', '**/pom.xml') }}
      - name: Run every check and test
        run: .ci/run
      - name: Make the release archive
        run: ./qbash package
      - uses: actions/upload-artifact@v4
        with:
          name: qbash
          path: .build/qbash-*.tar.gz
          include-hidden-files: true
          if-no-files-found: error
          compression-level: 0
          retention-days: 7

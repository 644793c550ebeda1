# A tag such as v0.1.0 drafts a release with the command, the Python wheels and the site.
# Started by hand, it only builds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, ending: .exe }
    runs-on: ${{ matrix.os }}
    env:
      NAME: causeway-${{ matrix.target }}
      COMMAND: target/release/causeway${{ matrix.ending }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: rustup update --no-self-update stable && rustup default stable
      - if: runner.os != 'Linux'
        run: cargo build --locked --release --package causeway-cli --features neural
      - name: Build against the C library of the wheel, which older systems have too
        if: runner.os == 'Linux'
        run: |
          pip install cargo-zigbuild
          cargo zigbuild --locked --release --package causeway-cli --features neural --target ${{ matrix.target }}.2.28
          install -D target/${{ matrix.target }}/release/causeway "$COMMAND"
      - name: Pack the command
        run: |
          mkdir release "$NAME"
          cp "$COMMAND" LICENSE-APACHE LICENSE-MIT "$NAME"
          if [[ $RUNNER_OS == Windows ]]; then 7z a "release/$NAME.zip" "$NAME"; else tar -czf "release/$NAME.tar.gz" "$NAME"; fi
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --manifest-path python/Cargo.toml --target-dir target/wheel --out wheels
          manylinux: "2_28"
      - name: Test the wheel against the command
        run: |
          cp wheels/*.whl release
          pip install wheels/*.whl -r python/requirements.txt
          CAUSEWAY_COMMAND=$COMMAND pytest -o pythonpath= python/tests
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: release

  crates:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable && rustup default stable
      - run: cargo package --locked --workspace --exclude=causeway-{page,workers,bridge,python,manual,shrink}
      - name: Check that the tag is the crates' version
        if: github.ref_type == 'tag'
        run: test "v$(cargo pkgid causeway-engine | sed 's/.*@//')" = "$GITHUB_REF_NAME"

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable && rustup default stable
      - run: scripts/package
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: causeway-site.tar.gz

  draft:
    if: github.ref_type == 'tag'
    needs: [build, crates, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: release
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" release/* --draft --generate-notes --verify-tag
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

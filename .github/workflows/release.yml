# Builds and tries the archives and wheels. A tag publishes them, and a run by hand only keeps them
# as artifacts. docs/maintainers/releasing.md has the steps of a release.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.target }}
    strategy:
      fail-fast: false
      matrix:
        # Each is built on its own kind of machine, so that it can be run before it is published.
        # The Linux containers have glibc 2.28, so their binaries run on distributions since 2019.
        include:
          - target: x86_64-unknown-linux-gnu
            runner: ubuntu-24.04
            container: quay.io/pypa/manylinux_2_28_x86_64
            python: /opt/python/cp312-cp312/bin/python
          - target: aarch64-unknown-linux-gnu
            runner: ubuntu-24.04-arm
            container: quay.io/pypa/manylinux_2_28_aarch64
            python: /opt/python/cp312-cp312/bin/python
          - target: aarch64-apple-darwin
            runner: macos-15
            python: python3
          - target: x86_64-apple-darwin
            runner: macos-15-intel
            python: python3
          - target: x86_64-pc-windows-msvc
            runner: windows-2025
            python: python
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    env:
      RUSTUP_TOOLCHAIN: 1.95-${{ matrix.target }}
      CARGO_INCREMENTAL: 0
    steps:
      # The program embeds text files, which must be the same on every system.
      - name: Keep the line ends
        if: runner.os == 'Windows'
        run: git config --global core.autocrlf false

      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - name: Prepare the container
        if: matrix.container
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          curl --proto '=https' --tlsv1.2 --fail --silent --show-error https://sh.rustup.rs |
            sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"

      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update

      - name: Build and try the archive and the wheel
        env:
          PYTHON: ${{ matrix.python }}
          # dist refuses a tag that is not the version in Cargo.toml.
          RELEASE_TAG: ${{ github.ref_type == 'tag' && github.ref_name || '' }}
        run: .ci/packages archive wheel

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: target/packages
          if-no-files-found: error
          overwrite: true

  publish:
    needs: build
    if: github.event_name == 'push'
    runs-on: ubuntu-24.04
    # Only this job can write, and it runs none of the repository's code.
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
          path: packages

      - name: Verify the checksums
        working-directory: packages
        run: |
          cat ./*.sha256 > SHA256SUMS
          sha256sum --check --strict SHA256SUMS

      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          PRERELEASE: ${{ contains(github.ref_name, '-') }}
        run: |
          gh release create "$GITHUB_REF_NAME" packages/* --verify-tag --prerelease="$PRERELEASE" \
            --title "randori ${GITHUB_REF_NAME#v}" \
            --notes "docs/install.md says which file to take, and CHANGELOG.md says what has changed."

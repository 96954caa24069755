# For a tag such as v0.2.0: builds the command for each system and the site, attaches them to a draft release, and
# publishes the site. For that, Pages must be set to deploy from Actions, and its environment must allow tags.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  command:
    strategy:
      matrix:
        include:
          # With musl it needs no library of the system, and so runs on old ones too.
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-musl, name: linux-x86_64 }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, name: windows-x86_64 }
          - { runner: macos-latest, target: aarch64-apple-darwin, name: macos-arm64 }
          - { runner: macos-latest, target: x86_64-apple-darwin, name: macos-x86_64 }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      PACKAGE: romdelve-${{ matrix.name }}
      # Windows would otherwise need Visual C++'s runtime to be installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update && rustup default stable && rustup target add "$TARGET"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes musl-tools
      - name: Build
        run: |
          cargo install --locked --path . --target "$TARGET" --root installed
          mkdir "$PACKAGE"
          cp installed/bin/* README.md LICENSE-MIT LICENSE-APACHE "$PACKAGE"
          cp -R docs "$PACKAGE"
      - name: Run the main job
        # That one is built on a Mac with another processor.
        if: matrix.target != 'x86_64-apple-darwin'
        run: |
          "$PACKAGE/romdelve" extract --demo -o tables
          "$PACKAGE/romdelve" cave pick --demo --floor 25 --engine emulated
      - if: runner.os == 'Windows'
        run: 7z a "$PACKAGE.zip" "$PACKAGE"
      - if: runner.os != 'Windows'
        run: tar -czf "$PACKAGE.tar.gz" "$PACKAGE"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ env.PACKAGE }}
          path: ${{ env.PACKAGE }}.*
          if-no-files-found: error

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update && rustup default stable
      - run: web/build-site
      - run: cd target && zip -r romdelve-site.zip site
      - uses: actions/upload-artifact@v7
        with:
          name: romdelve-site
          path: target/romdelve-site.zip
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/site

  pages:
    needs: [command, site]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  release:
    needs: [command, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: romdelve-*
          merge-multiple: true
      - run: sha256sum romdelve-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag romdelve-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}

# Says what each pull request does to balance, with the fights split among four machines. Save it as
# .github/workflows/balance.yml, and say below where randori comes from.
name: Balance

on:
  pull_request:
  push:
    # A cache that is saved here serves every pull request.
    branches: [main, master]

permissions:
  contents: read

env:
  # Fill in one pair or the other, in the quotes. They are kept here, and not in the repository's
  # settings, because a pull request from a fork gets none of its variables or secrets.

  # To download randori: the address of a release's randori-x86_64-unknown-linux-gnu.tar.gz. It must
  # be readable without signing in. If both pairs are filled in, this one is used.
  RANDORI_ARCHIVE: ""
  # The archive's checksum: the 64 characters that its .sha256 file starts with.
  RANDORI_SHA256: ""

  # To build randori: the address that it is cloned from. It must be readable without signing in.
  RANDORI_GIT: ""
  # The commit to use, as `git rev-parse HEAD` prints it in randori's folder.
  RANDORI_REV: ""

  RANDORI_CACHE: .randori/cache

defaults:
  run:
    shell: bash

jobs:
  install:
    runs-on: ubuntu-latest
    steps:
      # A branch's name will not do: the cache would go on serving its first commit.
      - name: See that randori's address is filled in
        run: |
          remedy="At the top of this workflow's file, in .github/workflows, set"
          if [[ -n $RANDORI_ARCHIVE$RANDORI_SHA256 ]]; then
            [[ -n $RANDORI_ARCHIVE && $RANDORI_SHA256 =~ ^[0-9a-fA-F]{64}$ ]] && exit 0
            remedy+=" RANDORI_ARCHIVE to the address of randori's Linux archive, and RANDORI_SHA256"
            remedy+=" to the 64 characters of its checksum."
          else
            [[ -n $RANDORI_GIT && $RANDORI_REV =~ ^[0-9a-f]{7,40}$ ]] && exit 0
            remedy+=" RANDORI_GIT to the git address of randori, and RANDORI_REV to the hash of a"
            remedy+=" commit of it. For a prebuilt randori, set RANDORI_ARCHIVE and RANDORI_SHA256."
          fi
          echo "$remedy" >> "$GITHUB_STEP_SUMMARY"
          echo "::error::$remedy"
          exit 2

      - name: Download randori
        if: env.RANDORI_ARCHIVE != ''
        run: |
          archive=$(mktemp)
          curl --fail --silent --show-error --location --retry 3 --output "$archive" "$RANDORI_ARCHIVE"
          if ! echo "$RANDORI_SHA256  $archive" | sha256sum --check --status; then
            echo "::error::The file at RANDORI_ARCHIVE does not have the checksum RANDORI_SHA256."
            exit 2
          fi
          mkdir -p .randori/bin
          tar -xzf "$archive" -C .randori/bin --strip-components 1 --wildcards '*/randori'

      - name: Restore randori
        id: binary
        if: env.RANDORI_ARCHIVE == ''
        uses: actions/cache/restore@v6
        with:
          path: .randori/bin
          key: randori-${{ runner.os }}-${{ runner.arch }}-${{ env.RANDORI_REV }}

      - name: Install randori
        if: env.RANDORI_ARCHIVE == '' && steps.binary.outputs.cache-hit != 'true'
        run: |
          rustup toolchain install 1.95 --profile minimal
          cargo +1.95 install --locked --root .randori --git "$RANDORI_GIT" --rev "$RANDORI_REV" randori

      # Saved now, since a job that fails would not save it at its end.
      - name: Save randori
        if: env.RANDORI_ARCHIVE == '' && steps.binary.outputs.cache-hit != 'true'
        uses: actions/cache/save@v6
        with:
          path: .randori/bin
          key: ${{ steps.binary.outputs.cache-primary-key }}

      # As an artifact, since a run is not always allowed to save a cache.
      - name: Hand randori to the other jobs
        uses: actions/upload-artifact@v7
        with:
          name: randori
          path: .randori/bin
          include-hidden-files: true
          if-no-files-found: error
          overwrite: true

  play:
    needs: install
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        # For more machines, count further.
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - name: Fetch randori
        uses: actions/download-artifact@v8
        with:
          name: randori
          path: .randori/bin

      - name: Restore the learned matchups
        id: matchups
        uses: actions/cache/restore@v6
        with:
          path: .randori/cache
          key: shard-${{ matrix.shard }}-matchups-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: shard-${{ matrix.shard }}-matchups-

      - name: Play this share of the matchups
        id: play
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: |
          chmod +x .randori/bin/randori
          .randori/bin/randori regress --shard "$SHARD" --out "$RUNNER_TEMP/shards" 2>&1 |
            tee "$RUNNER_TEMP/shard.log"

      - name: Post the error
        if: failure() && steps.play.outcome == 'failure'
        run: sed 's/^/    /' "$RUNNER_TEMP/shard.log" >> "$GITHUB_STEP_SUMMARY"

      - name: Keep the shard
        uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/shards
          if-no-files-found: error
          overwrite: true

      - name: Save the learned matchups
        if: always() && steps.matchups.outcome == 'success'
        uses: actions/cache/save@v6
        with:
          path: .randori/cache
          key: ${{ steps.matchups.outputs.cache-primary-key }}

  regress:
    needs: play
    # It runs, and fails, when a shard is missing: GitHub counts a job that is skipped as passed.
    if: always()
    runs-on: ubuntu-latest
    steps:
      - name: Fetch randori
        uses: actions/download-artifact@v8
        with:
          name: randori
          path: .randori/bin

      - name: Fetch the shards
        uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          merge-multiple: true
          path: shards

      - name: Compare with the baseline
        id: check
        run: |
          chmod +x .randori/bin/randori
          .randori/bin/randori merge shards

      - name: Post the summary
        if: always()
        env:
          CHECK: ${{ steps.check.outcome }}
        run: |
          if [[ $CHECK != skipped && -f reports/latest/summary.md ]]; then
            cat reports/latest/summary.md
          else
            echo "**Balance was not checked.** The log of the first job that failed says why."
          fi >> "$GITHUB_STEP_SUMMARY"

      - name: Keep the report
        if: always() && steps.check.outcome != 'skipped'
        uses: actions/upload-artifact@v7
        with:
          name: balance-report
          path: reports/latest
          overwrite: true

# Says what each merge request does to balance, with the fights split among four machines. Save it
# as .gitlab-ci.yml, and say below where randori comes from.
variables:
  # Fill in one pair or the other, in the quotes. They are kept here, and not in the project's
  # settings, because a merge request from a fork gets none of its variables or secrets.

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

.randori:
  image: rust:1.95
  # A fork starts with no cache, and may need more than the usual hour.
  timeout: 3h
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH

install:
  extends: .randori
  stage: build
  cache:
    key: randori-$RANDORI_REV$RANDORI_SHA256
    paths: [.randori/bin]
  script:
    # A branch's name will not do: the cache would go on serving its first commit.
    - |
      if [ -n "$RANDORI_ARCHIVE$RANDORI_SHA256" ]; then
        if [ -z "$RANDORI_ARCHIVE" ] || ! echo "$RANDORI_SHA256" | grep -Eqx '[0-9a-fA-F]{64}'; then
          echo "At the top of .gitlab-ci.yml, set RANDORI_ARCHIVE to the address of randori's"
          echo "Linux archive, and RANDORI_SHA256 to the 64 characters of its checksum."
          exit 2
        fi
      elif [ -z "$RANDORI_GIT" ] || ! echo "$RANDORI_REV" | grep -Eqx '[0-9a-f]{7,40}'; then
        echo "At the top of .gitlab-ci.yml, set RANDORI_GIT to the git address of randori,"
        echo "and RANDORI_REV to the hash of a commit of it."
        echo "For a prebuilt randori, set RANDORI_ARCHIVE and RANDORI_SHA256."
        exit 2
      fi
    - |
      if [ -n "$RANDORI_ARCHIVE" ]; then
        archive=$(mktemp)
        curl --fail --silent --show-error --location --retry 3 --output "$archive" "$RANDORI_ARCHIVE"
        if ! echo "$RANDORI_SHA256  $archive" | sha256sum --check --status; then
          echo "The file at RANDORI_ARCHIVE does not have the checksum RANDORI_SHA256."
          exit 2
        fi
        mkdir -p .randori/bin
        tar -xzf "$archive" -C .randori/bin --strip-components 1 --wildcards '*/randori'
      elif [ ! -x .randori/bin/randori ]; then
        cargo install --locked --root .randori --git "$RANDORI_GIT" --rev "$RANDORI_REV" randori
      fi
  artifacts:
    paths: [.randori/bin/]

play:
  extends: .randori
  needs: [install]
  # For more machines, raise this.
  parallel: 4
  cache:
    key: matchups-$CI_NODE_INDEX
    paths: [.randori/cache]
    when: always
  script:
    - .randori/bin/randori regress --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out .randori/shards
  artifacts:
    paths: [.randori/shards/]

balance:
  extends: .randori
  needs: [install, play]
  script:
    # A report that was committed must not pass for this run's.
    - rm -rf reports/latest
    - .randori/bin/randori merge .randori/shards
  artifacts:
    when: always
    expose_as: Balance report
    paths: [reports/latest/]
    reports:
      junit: reports/latest/junit.xml

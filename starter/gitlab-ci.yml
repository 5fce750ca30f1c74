# Says what each merge request does to balance. Copy it to .gitlab-ci.yml. Under the project's CI/CD
# variables, set RANDORI_GIT to the git URL of randori, and RANDORI_REV to the commit of it to use.
balance:
  image: rust:1.95
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    RANDORI_CACHE: .randori/cache
  cache:
    - key: randori-$RANDORI_REV
      paths: [.randori/bin]
      when: always
    - key: matchups
      paths: [.randori/cache]
      when: always
  script:
    - |
      test -x .randori/bin/randori || cargo install --locked --root .randori randori \
        --git "${RANDORI_GIT:?set this CI/CD variable}" \
        --rev "${RANDORI_REV:?set this CI/CD variable}"
    - .randori/bin/randori regress
  artifacts:
    when: always
    expose_as: Balance report
    paths: [reports/latest/]
    reports:
      junit: reports/latest/junit.xml

name: test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - uses: mamba-org/setup-micromamba@v2
      # Ubuntu otherwise denies the network namespace in which the CLI plays another host.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      # test/run would take the image's MySQL 8.0 from PATH, in place of installing 8.4.
      - run: sudo rm -f /usr/sbin/mysqld
      # The shared exports are not in the repository. Any other test that is left out fails the job.
      - run: test/run --all --without-shared

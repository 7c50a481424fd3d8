# Turns a tag such as v0.2.0 into a GitHub release. See docs/contributing.md.
name: release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yaml

  release:
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17

      - name: Take the notes from the changelog
        run: |
          version=${GITHUB_REF_NAME#v}
          echo "VERSION=$version" >>"$GITHUB_ENV"
          awk -v version="$version" '/^## / { inside = $2 == version; next } inside' CHANGELOG.md >"$RUNNER_TEMP/notes.md"
          if [[ ! -s $RUNNER_TEMP/notes.md ]]; then
            echo "::error::CHANGELOG.md has no section for $version."
            exit 1
          fi

      - name: Build the archives, the functions' jar and the SBOM
        run: |
          release/build linux-arm64v8 darwin-amd64 linux-amd64
          if [[ ! -f release/target/dist/swapload-$VERSION.tar.gz ]]; then
            echo "::error::The tag is for $VERSION, and pom.xml has another version."
            exit 1
          fi

      - name: Build the image
        run: |
          docker build --platform linux/amd64 --tag "swapload:$VERSION" .
          docker run --rm --read-only "swapload:$VERSION" --version | grep -Fx "swapload $VERSION"
          cd release/target/dist
          docker save --output "swapload-$VERSION-image.tar" "swapload:$VERSION"
          gzip "swapload-$VERSION-image.tar"
          shasum -a 256 "swapload-$VERSION-image.tar.gz" >>SHA256SUMS

      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release create "$GITHUB_REF_NAME" release/target/dist/* --repo "$GITHUB_REPOSITORY" --verify-tag \
            --title "swapload $VERSION" --notes-file "$RUNNER_TEMP/notes.md"

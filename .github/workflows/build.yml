name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-latest]
        java: [17, 25]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - run: mvn -B verify

  # jlink needs a Windows JDK of the same version as its own, so this job supplies one and the next asks for its match.
  windows-jdk:
    runs-on: windows-latest
    timeout-minutes: 10
    outputs:
      version: ${{ steps.version.outputs.version }}
    steps:
      - id: java
        uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - id: version
        run: tr -d '\r"' <"$JAVA_HOME/release" | sed -n 's/^JAVA_VERSION=/version=/p' >>"$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v4
        with:
          name: windows-jdk
          retention-days: 1
          path: |
            ${{ steps.java.outputs.path }}/jmods
            ${{ steps.java.outputs.path }}/release
            ${{ steps.java.outputs.path }}/NOTICE

  package:
    needs: windows-jdk
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ needs.windows-jdk.outputs.version }}
          cache: maven
      - uses: actions/download-artifact@v4
        with:
          name: windows-jdk
          path: ${{ runner.temp }}/windows-jdk
      - run: mvn -B -Dquick -DskipTests -Ddist=windows "-Dwindows.jdk=$RUNNER_TEMP/windows-jdk" verify
      - run: mvn -B -Dquick -DskipTests -Ddist=image verify
      - name: Pack the Linux image
        working-directory: cli/target
        # The jar's class-data archive holds only in the folder where it was made.
        run: |
          name=$(ls image)
          tar -czf "$name-linux-x64.tar.gz" --exclude 'gastrace.jsa*' -C image "$name"
          sha256sum "$name-linux-x64.tar.gz" >"$name-linux-x64.tar.gz.sha256"
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          if-no-files-found: error
          path: |
            cli/target/gastrace-*.zip*
            cli/target/gastrace-*.tar.gz*

  try-on-windows:
    needs: package
    runs-on: windows-latest
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: downloads
      - name: Find the demo's bugs, in folders that are outside the code page
        shell: pwsh
        run: |
          Expand-Archive (Get-Item gastrace-*-windows-x64.zip) 'My tools (工具)'
          Set-Location (Get-Item 'My tools (工具)/gastrace-*')
          Compress-Archive demo-logs 'Журналы.zip'
          $report = .\bin\gastrace.cmd check 'Журналы.zip' | Out-String
          $report
          if ($LASTEXITCODE -ne 1 -or -not $report.Contains('error[phantom-attribute]')) { exit 1 }
          exit 0

  release:
    if: github.ref_type == 'tag'
    needs: [test, try-on-windows]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: downloads
      - name: Attach the downloads to the tag
        run: |
          if [ ! -f "gastrace-${GITHUB_REF_NAME#v}.zip" ]; then
            echo "The tag $GITHUB_REF_NAME is not the version in pom.xml" >&2
            exit 1
          fi
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber gastrace-*

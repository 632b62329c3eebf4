# Copy this to .github/workflows/metarel.yml, and set the repository's variable METAREL_DEB_URL to
# where you keep the package.
name: metarel
on: [push, pull_request]
permissions:
  actions: read # The upload needs it in a private repository.
  contents: read
  security-events: write
jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install metarel
        env:
          DEB_URL: ${{ vars.METAREL_DEB_URL }}
        run: |
          apt-get update
          apt-get install -y build-essential cmake curl git
          curl -fsSL -o /tmp/metarel.deb "$DEB_URL"
          apt-get install -y /tmp/metarel.deb
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # --since needs the history.
      - name: Check
        run: |
          cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
          metarel check -p build --quiet --sarif metarel.sarif
      - name: Guard the change
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: |
          git config --global --add safe.directory "$PWD"
          metarel check -p build --quiet --since "$BASE"
      - name: Upload the findings
        if: ${{ !cancelled() && hashFiles('metarel.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: metarel.sarif
          category: metarel

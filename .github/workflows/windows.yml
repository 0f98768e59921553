name: Windows

on: [push, workflow_dispatch]

jobs:
  build:
    runs-on: windows-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install NSIS
        run: |
          choco install nsis --yes --no-progress
          Add-Content $env:GITHUB_PATH "${env:ProgramFiles(x86)}\NSIS"
      - name: Build the program and its installer
        run: python installer/bootstrap.py package
      - name: Install under a Chinese path, and run every command
        run: |
          $folder = "$env:RUNNER_TEMP\范本"
          Start-Process (Get-Item dist\*-setup.exe).FullName -ArgumentList "/S", "/D=$folder" -Wait
          python -m installer.smoke $folder
      - uses: actions/upload-artifact@v4
        with:
          name: fanben-windows
          path: dist/fanben-*

; Installs for the current user, so it needs no administrator. installer/packages.py gives the definitions.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
Name "范本"
OutFile "${TARGET}"
InstallDir "$LOCALAPPDATA\Programs\Fanben"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Fanben"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" "InstallLocation"

!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\fanben-window.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "SimpChinese"

; Only our own files go: the user may have chosen a folder that holds others. The library is elsewhere.
!macro RemoveProgram
    IfFileExists "$INSTDIR\fanben-window.exe" 0 removed
    retry:
    ClearErrors
    Delete "$INSTDIR\fanben-window.exe"
    IfErrors 0 closed
    MessageBox MB_RETRYCANCEL "请先关闭正在运行的范本。" /SD IDCANCEL IDRETRY retry
    Abort
    closed:
    RMDir /r "$INSTDIR\_internal"
    Delete "$INSTDIR\fanben.exe"
    Delete "$INSTDIR\fanben.png"
    Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
    removed:
!macroend

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${SOURCE}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\范本.lnk" "$INSTDIR\fanben-window.exe"
    CreateShortcut "$DESKTOP\范本.lnk" "$INSTDIR\fanben-window.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayName" "范本"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayIcon" "$INSTDIR\fanben-window.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "InstallLocation" "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
SectionEnd

Section "Uninstall"
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\范本.lnk"
    Delete "$DESKTOP\范本.lnk"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd

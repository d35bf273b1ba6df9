; The installer: for one user, with no administrator. build.py gives VERSION and DIST.
; Paths have backslashes, since Windows' makensis splits them nowhere else.
Unicode true
!include LogicLib.nsh
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
SetCompressorDictSize 64
Name "Lectern ${VERSION}"
OutFile "${DIST}\Lectern-${VERSION}-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\Lectern"
Page instfiles
UninstPage uninstConfirm
UninstPage instfiles

!define CLASSES "Software\Classes"
!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\Lectern"

; A program that is running cannot be opened for writing.
!macro RefuseIfRunning PROGRAM
    ${If} ${FileExists} "$INSTDIR\${PROGRAM}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${PROGRAM}" a
        ${If} ${Errors}
            MessageBox MB_OK "Lectern is running. Close it, and try again." /SD IDOK
            Abort
        ${EndIf}
        FileClose $0
    ${EndIf}
!macroend

; Only what was installed goes. Lectures, preferences and recovered work stay, wherever they are.
!macro RemoveProgram
    !insertmacro RefuseIfRunning Lectern.exe
    !insertmacro RefuseIfRunning lectern-cli.exe
    Delete "$INSTDIR\Lectern.exe"
    Delete "$INSTDIR\lectern-cli.exe"
    RMDir /r "$INSTDIR\_internal"
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
    IfFileExists "$INSTDIR\Lectern.exe" 0 fresh
    !insertmacro RemoveProgram
fresh:
    SetOutPath "$INSTDIR"
    File /r "${DIST}\Lectern\*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\Lectern.lnk" "$INSTDIR\Lectern.exe"

    WriteRegStr HKCU "${CLASSES}\.lectern" "" "Lectern.Lecture"
    WriteRegStr HKCU "${CLASSES}\Lectern.Lecture" "" "Lectern lecture"
    WriteRegStr HKCU "${CLASSES}\Lectern.Lecture\DefaultIcon" "" "$INSTDIR\Lectern.exe,0"
    WriteRegStr HKCU "${CLASSES}\Lectern.Lecture\shell\open\command" "" '"$INSTDIR\Lectern.exe" "%1"'
    WriteRegStr HKCU "${LISTED}" "DisplayName" "Lectern"
    WriteRegStr HKCU "${LISTED}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${LISTED}" "DisplayIcon" "$INSTDIR\Lectern.exe"
    WriteRegStr HKCU "${LISTED}" "UninstallString" '"$INSTDIR\Uninstall.exe"'
    !insertmacro TellExplorer
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Lectern.lnk"
    DeleteRegKey HKCU "${CLASSES}\.lectern"
    DeleteRegKey HKCU "${CLASSES}\Lectern.Lecture"
    DeleteRegKey HKCU "${LISTED}"
    !insertmacro TellExplorer
SectionEnd

@echo off
rem Runs gastrace from a checkout or an unpacked download. Keep the script gastrace in step.
rem Standard input and output belong to the command, and exit code 1 means a finding: every failure here is 2.
rem Paths may hold spaces, brackets, ampersands and exclamation marks, so each is quoted and never expanded late.
setlocal EnableExtensions DisableDelayedExpansion
set "ERRORLEVEL="

call :find_home
if not exist "%GT_HOME%\bin\jvm.options" goto :incomplete
call :find_java <nul
if errorlevel 1 exit /b 2

set "GT_LIB=%GT_HOME%\lib"
set "GT_SAMPLES=%GT_HOME%"
if not exist "%GT_HOME%\pom.xml" goto :located
for %%D in ("%GT_HOME%\..") do set "GT_ROOT=%%~fD"
set "GT_LIB=%GT_HOME%\target"
set "GT_SAMPLES=%GT_ROOT%\testdata"
:located
set "GT_JAR=%GT_LIB%\gastrace.jar"
set "GT_OPTIONS=%GT_HOME%\bin\jvm.options"

if not exist "%GT_HOME%\pom.xml" goto :built
call :build_if_stale <nul
if errorlevel 1 exit /b 2
:built
if not exist "%GT_JAR%" goto :incomplete

rem Java accepts a class-data archive only with the same Java, and a jar of the same path and date.
set "GT_ARCHIVE=%GT_LIB%\gastrace.jsa"
set "GT_STAMP=%GT_LIB%\gastrace.jsa.stamp"
for %%F in ("%GT_JAR%") do set "GT_WANTED=%GT_VERSION% %%~tF %%~zF %%~fF"
call :has_class_data
if errorlevel 1 call :make_class_data <nul >nul 2>&1
set "GT_SHARE="
call :has_class_data
if not errorlevel 1 if exist "%GT_ARCHIVE%" set GT_SHARE="-XX:SharedArchiveFile=%GT_ARCHIVE%"

rem Java exits with 1 when it refuses an option.
if not defined GASTRACE_OPTS if not defined JAVA_TOOL_OPTIONS if not defined JDK_JAVA_OPTIONS if not defined _JAVA_OPTIONS goto :run
"%GT_JAVA%" "@%GT_OPTIONS%" %GASTRACE_OPTS% -version <nul >nul 2>&1
if errorlevel 1 goto :refused

:run
rem A script cannot tell whether its output is a terminal, so gastrace.terminal is left for Java to work out.
rem The classic console window prints colour codes as text.
if not defined WT_SESSION if not defined TERM_PROGRAM if not defined ConEmuANSI set "NO_COLOR=1"
"%GT_JAVA%" "@%GT_OPTIONS%" %GT_SHARE% %GASTRACE_OPTS% -cp "%GT_JAR%" gastrace.cli.command.Main %*
exit /b %ERRORLEVEL%

:incomplete
>&2 echo gastrace: files are missing from "%GT_HOME%". Extract the whole zip, and leave this script in its bin folder
exit /b 2

:refused
>&2 echo gastrace: Java does not start with the options in GASTRACE_OPTS or its own variables:
"%GT_JAVA%" "@%GT_OPTIONS%" %GASTRACE_OPTS% -version <nul >&2
exit /b 2

rem Only in a subroutine is the script's path right when it was called in quotes through the PATH.
:find_home
for %%D in ("%~dp0..") do set "GT_HOME=%%~fD"
exit /b 0

:find_java
set "GT_JAVA=java.exe"
for %%J in (java.exe) do if not "%%~$PATH:J"=="" set "GT_JAVA=%%~$PATH:J"
if defined JAVA_HOME set "GT_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%GT_HOME%\runtime\bin\java.exe" set "GT_JAVA=%GT_HOME%\runtime\bin\java.exe"
if not exist "%GT_JAVA%" goto :no_java
rem Unlike -version, this starts no virtual machine. It prints: openjdk full version "17.0.15+6"
set "GT_VERSION="
for /f "tokens=2,4" %%A in ('^""%GT_JAVA%" -fullversion 2^>^&1^"') do if "%%A"=="full" set "GT_VERSION=%%~B"
if not defined GT_VERSION goto :no_java
for /f "delims=.+-" %%M in ("%GT_VERSION%") do if %%M GEQ 17 exit /b 0
>&2 echo gastrace: "%GT_JAVA%" is Java %GT_VERSION%. Put Java 17 or newer on the PATH, or set JAVA_HOME
exit /b 2
:no_java
>&2 echo gastrace: cannot run "%GT_JAVA%". Install Java 17 or newer, and put it on the PATH or set JAVA_HOME
exit /b 2

rem A script cannot compare dates, so the sources' names, sizes and dates are compared with those of the last build.
rem Windows lets one process at a time redirect its output to the lock, and frees it when that process ends.
:build_if_stale
if not exist "%GT_LIB%\" mkdir "%GT_LIB%" 2>nul
set "GT_BUILD="
set "GT_WAITED=0"
:take_lock
call :build_locked >"%GT_LIB%\build.cmd.lock"
if defined GT_BUILD exit /b %GT_BUILD%
if not exist "%GT_LIB%\build.cmd.lock" goto :no_lock
if %GT_WAITED% GEQ 200 goto :no_lock
set /a GT_WAITED+=1
rem The timeout command refuses redirected input.
"%SystemRoot%\System32\ping.exe" -n 4 127.0.0.1 >nul
goto :take_lock
:no_lock
>&2 echo gastrace: cannot write "%GT_LIB%\build.cmd.lock"
exit /b 2

:build_locked
set "GT_BUILD=2"
pushd "%GT_ROOT%"
call :list_sources >"%GT_LIB%\sources.new"
if not exist "%GT_JAR%" goto :build
"%SystemRoot%\System32\fc.exe" "%GT_LIB%\sources.new" "%GT_LIB%\sources.built" >nul 2>&1
if "%ERRORLEVEL%"=="0" goto :fresh
:build
>&2 echo gastrace: building "%GT_JAR%"
call mvn -B -q -Dquick "-Dmaven.test.skip=true" "-Dgastrace.jar=quick/gastrace.jar" package >&2
if errorlevel 1 goto :build_failed
move /y "%GT_LIB%\quick\gastrace.jar" "%GT_JAR%" >nul
if errorlevel 1 goto :build_failed
move /y "%GT_LIB%\sources.new" "%GT_LIB%\sources.built" >nul
del "%GT_LIB%\gastrace.jsa.stamp" 2>nul
:fresh
set "GT_BUILD=0"
popd
exit /b
:build_failed
>&2 echo gastrace: the build failed. It needs Maven on the PATH, and no other gastrace running from this checkout
popd
exit /b

:list_sources
for %%F in (pom.xml parsers\pom.xml rules\pom.xml cli\pom.xml) do echo "%%~tF %%~zF %%F"
for /r parsers\src\main %%F in (*) do echo "%%~tF %%~zF %%F"
for /r rules\src\main %%F in (*) do echo "%%~tF %%~zF %%F"
for /r cli\src\main %%F in (*) do echo "%%~tF %%~zF %%F"
for /r docs\rules %%F in (*) do echo "%%~tF %%~zF %%F"
exit /b

:has_class_data
if not exist "%GT_STAMP%" exit /b 1
set "GT_MADE_FOR="
for /f "usebackq delims=" %%L in ("%GT_STAMP%") do set "GT_MADE_FOR=%%~L"
if "%GT_MADE_FOR%"=="%GT_WANTED%" exit /b 0
rem The stamp lost any letter of the path that is outside the console's code page. This loses the same ones.
for /f "delims=" %%L in ('echo "%GT_WANTED%"') do if "%GT_MADE_FOR%"=="%%~L" exit /b 0
exit /b 1

rem The archive only saves time. If it cannot be made, the stamp keeps later runs from trying again.
rem Nothing is made if another run holds the lock, or if the folder cannot be written.
:make_class_data
call :make_class_data_locked >"%GT_LIB%\gastrace.jsa.lock"
exit /b

:make_class_data_locked
del /f "%GT_STAMP%" "%GT_ARCHIVE%" "%GT_LIB%\new.jsa"
if exist "%GT_ARCHIVE%" exit /b
"%GT_JAVA%" "@%GT_OPTIONS%" "-XX:DumpLoadedClassList=%GT_LIB%\new.list" -cp "%GT_JAR%" gastrace.cli.command.CdsTrainingRun "%GT_SAMPLES%"
if "%ERRORLEVEL%"=="0" "%GT_JAVA%" "@%GT_OPTIONS%" -Xshare:dump "-XX:SharedClassListFile=%GT_LIB%\new.list" "-XX:SharedArchiveFile=%GT_LIB%\new.jsa" -cp "%GT_JAR%"
if "%ERRORLEVEL%"=="0" move /y "%GT_LIB%\new.jsa" "%GT_ARCHIVE%"
del "%GT_LIB%\new.list"
>"%GT_STAMP%" echo "%GT_WANTED%"
exit /b

@echo off
rem Double-click this on Windows: it sets Recreo up, serves it and opens the browser.
setlocal
cd /d "%~dp0"

set FOUND=
for %%P in (python py) do call :try %%P
if not defined FOUND goto missing

%FOUND% scripts\set_up.py
if errorlevel 1 goto done
.venv\Scripts\python.exe manage.py laptop %*
goto done

:try
%1 -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if "%errorlevel%"=="0" set FOUND=%1
goto :eof

:missing
type scripts\no-python.txt

:done
pause

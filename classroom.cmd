@echo off
rem A double click on Windows sets the service up, starts it and opens the teacher's page.
title Patchwork Doodle
if not exist "%~dp0run.py" goto still_zipped

set "python=py -3"
call %python% -c "import venv" >nul 2>&1
if errorlevel 1 set "python=python"
call %python% -c "import venv" >nul 2>&1
if errorlevel 1 goto no_python

%python% "%~dp0run.py" classroom %*
if errorlevel 1 goto wait
exit /b 0

:no_python
echo Prima installa Python, da https://www.python.org/downloads/
echo First install Python, from https://www.python.org/downloads/
goto wait

:still_zipped
echo Prima estrai tutto il file ZIP: clic destro, "Estrai tutto".
echo First unpack the whole ZIP file: right click, "Extract All".

:wait
pause
exit /b 1

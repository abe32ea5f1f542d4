# Runs each line after the name of a program that prints its arguments as JSON.
param($In, $Out)
$ErrorActionPreference = 'Stop'
$job = [IO.File]::ReadAllText($In) | ConvertFrom-Json
$env:SHELLPARSE_PRINT_ARGS = '1'
$printed = foreach ($line in $job.Lines) { Invoke-Expression "& `$job.Program $line" }
[IO.File]::WriteAllText($Out, "[$($printed -join ',')]")

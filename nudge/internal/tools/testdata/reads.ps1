# Runs each line beside a file a.cs of 100 numbered lines, and returns the numbers that it prints.
param($In, $Out)
$ErrorActionPreference = 'Stop'
Set-Location (Split-Path $In)
1..100 | ForEach-Object { "<$_>" } | Set-Content a.cs
$answers = foreach ($line in [IO.File]::ReadAllText($In) | ConvertFrom-Json) {
    $printed = Invoke-Expression $line | Out-String
    , @([regex]::Matches($printed, '<(\d+)>') | ForEach-Object { [int]$_.Groups[1].Value })
}
[IO.File]::WriteAllText($Out, (ConvertTo-Json -InputObject @($answers) -Compress))

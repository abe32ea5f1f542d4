# Says how PowerShell's own parser reads each line. It runs none of them.
using namespace System.Management.Automation.Language
param($In, $Out)
$ErrorActionPreference = 'Stop'

# This mirrors describe in oracle_test.go.
function Describe($node) {
    if ($node -is [StringConstantExpressionAst]) { return '=' + $node.Value }
    if ($node -is [ConstantExpressionAst]) { return '=' + $node.Extent.Text }
    if ($node -is [ExpandableStringExpressionAst]) { return '$' + $node.Value }
    if ($node -is [ArrayLiteralAst]) { return '[' + (@(foreach ($item in $node.Elements) { Describe $item }) -join ',') + ']' }
    if ($node -is [CommandParameterAst]) {
        if ($node.Argument) { return '-' + $node.ParameterName + ':' + (Describe $node.Argument) }
        return '-' + $node.ParameterName
    }
    return '?'
}

$answers = foreach ($line in [Text.Json.JsonSerializer]::Deserialize([IO.File]::ReadAllText($In), [string[]])) {
    $problems = $null
    $tree = [Parser]::ParseInput($line, [ref]$null, [ref]$problems)
    if ($problems) {
        @{ Error = $problems[0].ErrorId }
        continue
    }
    $commands = foreach ($command in $tree.FindAll({ $args[0] -is [CommandAst] }, $true)) {
        $toFile = $command.Redirections.Where({ $_ -is [FileRedirectionAst] -and $_.FromStream -in 'Output', 'All' })
        @{
            Words      = @(foreach ($element in $command.CommandElements) { Describe $element })
            Stage      = $command.Parent.PipelineElements.IndexOf($command)
            Redirected = $toFile.Count -gt 0
        }
    }
    @{ Commands = @($commands) }
}
[IO.File]::WriteAllText($Out, (ConvertTo-Json -InputObject @($answers) -Depth 5 -Compress))

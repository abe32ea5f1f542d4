package shellparse

// A Dialect is the language of a command line.
type Dialect string

// The dialects.
const (
	Bash       Dialect = ""
	PowerShell Dialect = "powershell"
)

package nudge

// A Reason says why a call gets silence. Its value is a stable code.
type Reason string

// The reasons, with examples. [Reason.Text] spells each out.
const (
	NoSearch      Reason = "no-search"      // ls
	BadSyntax     Reason = "bad-syntax"     // rg "Foo
	TooLarge      Reason = "too-large"      // past a limit
	Unreadable    Reason = "unreadable"     // rg "$name"
	Filter        Reason = "filter"         // go test | grep FAIL
	History       Reason = "history"        // git grep Foo main
	Consumed      Reason = "consumed"       // rg Foo | wc -l
	Unanswerable  Reason = "unanswerable"   // rg -c Foo
	Outside       Reason = "outside"        // rg Foo /usr
	Unindexed     Reason = "unindexed"      // rg Foo node_modules
	NotSource     Reason = "not-source"     // rg Foo README.md
	NamedFiles    Reason = "named-files"    // rg Foo a.go
	NotSymbol     Reason = "not-symbol"     // rg 'not found'
	Doubtful      Reason = "doubtful"       // rg MAX_SIZE
	Generated     Reason = "generated"      // rg Foo api.pb.go
	UnsafePath    Reason = "unsafe-path"    // the command would need a path that a note may not show
	UnknownLength Reason = "unknown-length" // cat a.go, without a [Disk]
	Short         Reason = "short"          // head a.go
	NoOutline     Reason = "no-outline"     // cat missing.go
	Ignored       Reason = "ignored"        // from [Ignore.Apply]
	NotInIndex    Reason = "not-in-index"   // from [Pace.Next], as are the rest
	Unconfirmed   Reason = "unconfirmed"
	UsingCymbal   Reason = "using-cymbal"
	Fallback      Reason = "fallback"
	Repeated      Reason = "repeated"
	BackingOff    Reason = "backing-off"
)

var reasonTexts = []struct {
	reason Reason
	text   string
}{
	{NoSearch, "there is no search in it"},
	{BadSyntax, "the shell would not accept the line"},
	{TooLarge, "it is past a size limit (1 KiB for a pattern or a path, or about 1,000 paths)"},
	{Unreadable, "it depends on a variable, a list of files or a flag of unknown meaning"},
	{Filter, "it filters its input and searches no files"},
	{History, "an operand may be a git revision (after --, it would be a path)"},
	{Consumed, "a program or a file takes its output, or a filter cuts it short"},
	{Unanswerable, "it counts, inverts, extracts or replaces, which cymbal doesn't"},
	{Outside, "it looks outside the project"},
	{Unindexed, "it looks in a folder that cymbal doesn't index"},
	{NotSource, "it looks at files that hold no symbols"},
	{NamedFiles, "it names its files, so the agent knows where to look"},
	{NotSymbol, "its pattern reads as text, a keyword or a stock word, or has over six alternatives"},
	{Doubtful, "an upper-case name is as likely an environment variable as a symbol"},
	{Generated, "it looks at generated code, which cymbal doesn't index"},
	{UnsafePath, "the command would need a path that is not safe to show the model"},
	{UnknownLength, "only a live hook knows how long the file is"},
	{Short, "it prints fewer than 200 lines of the file"},
	{NoOutline, "the file is missing, generated, a link, too large, or has nothing to outline"},
	{Ignored, "the settings ignore its path or its names"},
	{NotInIndex, "cymbal's index has no answer that fits the search"},
	{Unconfirmed, "a lower-case word, a file's name or a module needs the index to confirm it"},
	{UsingCymbal, "the agent has lately run cymbal"},
	{Fallback, "the agent has just asked cymbal about this name"},
	{Repeated, "the agent has had this suggestion already"},
	{BackingOff, "the last nudge was ignored, so this call is let pass"},
}

// Text returns the reason as a clause for a person to read.
func (r Reason) Text() string {
	for _, row := range reasonTexts {
		if row.reason == r {
			return row.text
		}
	}
	return string(r)
}

package nudge

// A Reason says why a call gets silence. Its value is a stable code.
type Reason string

// The reasons. [Reason.Text] spells each out.
const (
	NoSearch     Reason = "no-search"
	BadSyntax    Reason = "bad-syntax"
	TooLarge     Reason = "too-large"
	Unreadable   Reason = "unreadable"
	Filter       Reason = "filter"
	History      Reason = "history"
	Consumed     Reason = "consumed"
	Unanswerable Reason = "unanswerable"
	Outside      Reason = "outside"
	Unindexed    Reason = "unindexed"
	NotSource    Reason = "not-source"
	NamedFiles   Reason = "named-files"
	NotSymbol    Reason = "not-symbol"
	Doubtful     Reason = "doubtful"
	Ignored      Reason = "ignored"
	NotInIndex   Reason = "not-in-index"
	Fallback     Reason = "fallback"
	Repeated     Reason = "repeated"
	BackingOff   Reason = "backing-off"
)

var reasonTexts = []struct {
	reason Reason
	text   string
}{
	{NoSearch, "there is no search in it"},
	{BadSyntax, "the shell would not accept the line"},
	{TooLarge, "it is past a size limit (1 KiB for a pattern or a directory)"},
	{Unreadable, "it depends on a variable, a list of files or a flag of unknown meaning"},
	{Filter, "it filters its input and searches no files"},
	{History, "it searches a git revision"},
	{Consumed, "a program or a file takes its output"},
	{Unanswerable, "it counts, inverts, extracts or replaces, which cymbal doesn't"},
	{Outside, "it looks outside the working directory"},
	{Unindexed, "it looks in a folder that cymbal doesn't index"},
	{NotSource, "it looks at files that hold no symbols"},
	{NamedFiles, "it names its files, so the agent knows where to look"},
	{NotSymbol, "its pattern doesn't name one to six symbols"},
	{Doubtful, "an upper-case name is as likely an environment variable as a symbol"},
	{Ignored, "the settings ignore its path or its names"},
	{NotInIndex, "cymbal's index has no answer"},
	{Fallback, "the agent has just asked cymbal about this name"},
	{Repeated, "the agent has had this suggestion already"},
	{BackingOff, "the last nudge was ignored, so this search is let pass"},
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

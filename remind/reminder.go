package remind

import "fmt"

// A Reminder is the text of a note, which has to stand alone: the primer may have faded, or
// never have come.
type Reminder struct {
	// Bytes is how much source the call asks for, if that is over the budget.
	Bytes int
	// Paging is set if the call goes on through a file that earlier calls began.
	Paging bool
	// Step is a sentence or two on what to run next, of at most [MaxStep] bytes.
	Step string
	// Brief leaves out how to use cymbal, for an agent that was told a moment ago.
	Brief bool
	// Plain leaves out cymbal, and the step with it.
	Plain bool
}

// MaxStep is the longest step with which a reminder has at most 800 bytes.
const MaxStep = 270

const (
	opening      = "To keep your context small, the user installed cymbal, a code index. "
	plainOpening = "To keep your context small, the user asks you to read little. "

	cost   = "All that you print is paid for again on every later turn. "
	budget = "Keep each call under 6 KB (150 lines); most need half of that. "

	usage = "Find the names that you need with a narrow grep, and print only those definitions, not guessed ranges: " +
		"`cymbal show NAME NAME` prints many to a call, and `cymbal outline FILE` lists a file's. "
	plainUsage = "Find the definitions that you need with a narrow grep, and print only those. "

	onlyPart = "In a definition of over 80 lines, grep for the part that you need."
	keepGrep = "Keep grep for strings, to list every use, and for when cymbal fails."
)

// String returns the text for the model.
func (r Reminder) String() string {
	switch {
	case r.Plain:
		return plainOpening + r.drift() + cost + budget + plainUsage + onlyPart
	case r.Step == "":
		return opening + r.drift() + cost + budget + usage + onlyPart + " " + keepGrep
	case r.Brief:
		return opening + r.drift() + budget + r.Step + " " + keepGrep
	}
	return opening + r.drift() + cost + budget + usage + r.Step + " " + keepGrep
}

// drift says "asks for", because the host may refuse the call or cut its output short.
func (r Reminder) drift() string {
	switch {
	case r.Bytes > 1e6:
		return "This call asks for over 1 MB of source. "
	case r.Bytes > 0:
		return fmt.Sprintf("This call asks for %d KB of source. ", (r.Bytes+500)/1000)
	case r.Paging:
		return "You are paging through a long file. "
	}
	return ""
}

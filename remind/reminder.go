package remind

// A reminder has to stand alone, since the primer may have faded or never arrived. So
// it says who wants cymbal and why, then the step that fits the agent's call, then how.
const (
	opening = "The user installed cymbal, a code index, to keep your context small, " +
		"and asks that you read source by symbol rather than by file or guessed line range. "
	shortOpening = "To keep your context small, the user asks that you read source with cymbal. "

	usage = " `cymbal show NAME NAME FILE:NAME` prints exactly those definitions, many to a call; " +
		"`cymbal outline FILE FILE` lists what files define."
	ending = " " + KeepGrep

	maxReminder = 600
)

// KeepGrep is the sentence that says what cymbal is not for.
const KeepGrep = "Keep grep for strings and to list every use."

// These are the longest steps that fit a [Reminder] and a [ShortReminder] of 600 bytes.
const (
	MaxStep      = maxReminder - len(opening+usage+ending)
	MaxShortStep = maxReminder - len(shortOpening+ending)
)

// Reminder returns a note for an agent that isn't using cymbal. The step is a sentence
// or two on what to run next. If that is longer than [MaxStep], the note is a short one.
func Reminder(step string) string {
	if len(step) > MaxStep {
		return ShortReminder(step)
	}
	return opening + step + usage + ending
}

// ShortReminder is [Reminder] for an agent that had one a moment ago.
func ShortReminder(step string) string { return shortOpening + step + ending }

package remind

// A reminder has to stand alone, since the primer may have faded or never arrived. So it
// says who wants cymbal and why, then how to use it, and then the step that fits this call.
// It gives no orders, because a model is wary of orders that come with a tool's output.
const (
	opening = "The user installed cymbal, a code index, to keep your context small. " +
		"It reads source by symbol, with no line ranges to guess, in the same shell as rg and sed: " +
		"`cymbal show NAME NAME FILE:NAME` prints exactly those definitions, many to a call; " +
		"`cymbal outline FILE FILE` lists what files define, with line ranges. "
	shortOpening = "To keep your context small, the user installed cymbal: `cymbal show NAME NAME` prints just those definitions. "

	ending = " " + KeepGrep

	maxReminder = 600
)

// KeepGrep is the sentence that says what cymbal is not for.
const KeepGrep = "Keep grep for strings and to list every use."

// These are the longest steps that fit a [Reminder] and a [ShortReminder] of 600 bytes.
const (
	MaxStep      = maxReminder - len(opening+ending)
	MaxShortStep = maxReminder - len(shortOpening+ending)
)

// Reminder returns a note for an agent that isn't using cymbal. The step is a sentence
// or two on what to run next. If that is longer than [MaxStep], the note is a short one.
func Reminder(step string) string {
	if len(step) > MaxStep {
		return ShortReminder(step)
	}
	return opening + step + ending
}

// ShortReminder is [Reminder] for an agent that had one a moment ago.
func ShortReminder(step string) string { return shortOpening + step + ending }

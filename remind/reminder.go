package remind

// A reminder has to stand alone, since the primer may have faded or never arrived. So it
// says who wants cymbal and why, then what to do at the next read, and only then the step
// that fits this call. In trials a model passed over notes that merely described cymbal.
const (
	opening = "The user installed cymbal, a code index, to keep your context small, and asks that you read source with it, " +
		"not with cat, sed or Read. For your next read, run `cymbal show NAME NAME FILE:NAME` in the shell: " +
		"it prints exactly those definitions, many to a call. `cymbal outline FILE FILE` lists the names. "
	shortOpening = "To keep your context small, the user asks that your next read of source be `cymbal show NAME NAME`. "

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

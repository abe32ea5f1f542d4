package nudge

// A Read is what a tool was asked to print of one file, whichever tool it is.
type Read struct {
	// Tool is the name of the program, or of the host's tool.
	Tool string `json:"tool"`
	// Dir is where the tool runs, if a cd took it away from the call's directory.
	Dir  string `json:"dir,omitempty"`
	Path string `json:"path"`

	// First and Last are the lines that are printed, counted from 1. Zero leaves that
	// end of the range open, so the zero values mean the whole file.
	First int `json:"first,omitempty"`
	Last  int `json:"last,omitempty"`
	// Tail is set if only that many lines at the end of the range are printed.
	Tail int `json:"tail,omitempty"`
	// Bytes is set if no more than that many bytes are printed, as when a host tells
	// the size of the result and not its range.
	Bytes int `json:"bytes,omitempty"`
}

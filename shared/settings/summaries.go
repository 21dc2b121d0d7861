package settings

// SummaryLength is how long the panel's and the toolbar's summaries are.
type SummaryLength string

// The lengths.
const (
	ShortSummary  SummaryLength = "short"
	MediumSummary SummaryLength = "medium"
	LongSummary   SummaryLength = "long"
)

// Values lists the lengths.
func (SummaryLength) Values() []string {
	return []string{string(ShortSummary), string(MediumSummary), string(LongSummary)}
}

// Shape words the length for a model.
func (l SummaryLength) Shape() string {
	switch l {
	case ShortSummary:
		return "two or three sentences, with no list"
	case LongSummary:
		return "an overview, then each part under its own heading with its figures, names and dates, then a conclusion"
	default:
		return "a short overview, the key points as a list, then a conclusion"
	}
}

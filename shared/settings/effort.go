package settings

// Effort is how hard a model thinks before it answers. The zero value makes no choice.
type Effort string

// The efforts that every protocol can express.
const (
	EffortOff    Effort = "off"
	EffortLow    Effort = "low"
	EffortMedium Effort = "medium"
	EffortHigh   Effort = "high"
)

// Values lists the efforts, least first.
func (Effort) Values() []string {
	return []string{string(EffortOff), string(EffortLow), string(EffortMedium), string(EffortHigh)}
}

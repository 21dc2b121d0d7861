package reflection

const (
	// WarnAt and StopAt are how often a run may go round the same steps.
	WarnAt = 3
	StopAt = 5
	// longestCycle is the most steps in a cycle that is noticed.
	longestCycle = 4
)

// LoopWarning is what the model is told at WarnAt.
const LoopWarning = "[You have made the same calls 3 times with the same results. Do something different, or tell the user what blocks you. If you go on like this, the run will be stopped.]"

// Laps returns how many times in a row the trail has just gone round the same steps.
// A step's hash covers its results too, so repeating a call that makes progress is no loop.
func Laps(trail []uint64) int {
	laps := 0
	for cycle := 1; cycle <= min(longestCycle, len(trail)); cycle++ {
		length := cycle
		for length < len(trail) && trail[len(trail)-1-length] == trail[len(trail)-1-length+cycle] {
			length++
		}
		if length%cycle == 0 {
			laps = max(laps, length/cycle)
		}
	}
	return laps
}

package measure

// Metric describes one of a profile's results.
type Metric struct {
	// Key is its name in [Profile.Results]. Group and Label are for people.
	Key, Group, Label, Unit string
	// Method says how it is measured.
	Method string
	// UsuallyEquals names the metric that this one usually repeats. It is only worth showing
	// for a set in which it does not.
	UsuallyEquals string
}

// Metrics lists the metrics in the order in which they are shown.
func Metrics() []Metric {
	return []Metric{
		{"top_speed", "Running", "Top speed", "cm/s", "Full input on level ground.", ""},
		{"sprint_speed", "Running", "Sprinting speed", "cm/s", "The same, with sprint held.", "top_speed"},
		{"walk_speed", "Running", "Walking speed", "cm/s", "The same, with walk held.", "top_speed"},
		{"time_to_top_speed", "Running", "Time to top speed", "s", "From rest to 99% of it.", ""},
		{"stop_distance", "Running", "Stop distance", "cm", "From top speed, with the stick let go.", ""},
		{"turn_distance", "Running", "Turn-round distance", "cm", "How far it runs on after the stick is reversed.", ""},
		{"turn_time", "Running", "Turn-round time", "s", "From top speed to top speed the other way.", ""},

		{"jump_height", "Jumping", "Jump height", "cm", "From standing, with the button held.", ""},
		{"tap_jump_height", "Jumping", "Tapped jump height", "cm", "With the button down for one tick.", "jump_height"},
		{"jump_length", "Jumping", "Jump length", "cm", "At top speed, on level ground.", ""},
		{"time_to_apex", "Jumping", "Time to apex", "s", "From leaving the ground to the top of the standing jump.", ""},
		{"air_time", "Jumping", "Air time", "s", "Of the standing jump.", ""},
		{"air_steering", "Jumping", "Air steering", "cm", "How far full input carries a standing jump.", ""},

		{"tallest_step", "Obstacles", "Tallest step", "cm", "Run at, with no jump.", ""},
		{"steepest_slope", "Obstacles", "Steepest slope", "°", "Run up, with no jump.", ""},
		{"highest_ledge", "Obstacles", "Highest ledge", "cm", "Run and jumped at. Double jumps and mantles count.", ""},
		{"widest_gap", "Obstacles", "Widest gap", "cm", "At top speed, with one jump from the very edge.", ""},

		{"crouch_speed", "Crouching", "Crouched speed", "cm/s", "Full input on level ground.", ""},
		{"crouch_height", "Crouching", "Crouched height", "cm", "Of the shape.", ""},
		{"slide_distance", "Crouching", "Slide distance", "cm", "Crouching at top speed on level ground, with input held.", ""},
		{"slide_time", "Crouching", "Slide time", "s", "Of the same slide.", ""},

		{"swim_speed", "Swimming and flying", "Swimming speed", "cm/s", "Full level input in deep water.", ""},
		{"time_to_swim_speed", "Swimming and flying", "Time to swim speed", "s", "From rest to 99% of it.", ""},
		{"fly_speed", "Swimming and flying", "Flying speed", "cm/s", "Full level input in the mode named flying.", ""},
		{"time_to_fly_speed", "Swimming and flying", "Time to fly speed", "s", "From rest to 99% of it.", ""},
	}
}

// Plot describes a curve.
type Plot struct {
	Key, Title, Caption string
	X, Y                string // units
	// HoldsLastValue says that the curve keeps its last value beyond its end.
	HoldsLastValue bool
}

// Plots lists the curves in the order in which they are shown.
func Plots() []Plot {
	return []Plot{
		{"start", "Start", "Speed from rest", "s", "cm/s", true},
		{"stop", "Stop", "Speed after letting go", "s", "cm/s", true},
		{"turn", "Turn", "Speed after reversing", "s", "cm/s", true},
		{"jump", "Jump arc", "Height over distance", "cm", "cm", false},
		{"slide", "Slide", "Speed after crouching", "s", "cm/s", false},
		{"swim", "Swim", "Speed from rest, in water", "s", "cm/s", true},
	}
}

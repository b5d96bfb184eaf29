package similarity

import "testing"

func TestLikeness(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want float64
	}{
		{"The event carries a key", "Keys must be carried by events", 1},
		{"It is logged", "A log", 1},
		{"Wait 1000", "Wait 100", 0.5},
		{"重试三次", "重试两次", 0.75},
		{"Bound the days", "Log failures", 0},
		{"", "the", 0},
	} {
		if got := Of(c.a).Similarity(Of(c.b)); got != c.want {
			t.Errorf("%q and %q: got %v, want %v", c.a, c.b, got, c.want)
		}
	}
}

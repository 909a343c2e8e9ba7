// Package cart is the code that the sample tests try.
package cart

const Limit = 10

type Cart struct{ Items []int }

func New() *Cart { return shared }

var shared = &Cart{}

func (c *Cart) Add(price int) { c.Items = append(c.Items, price) }

func (c Cart) Total() int { return Sum(c.Items...) }

func (c Cart) Copy() []int { return append([]int{}, c.Items...) }

func Sum(prices ...int) (sum int) {
	for _, price := range prices {
		sum += price
	}
	return sum
}

func Mean() float64 { return 1 }

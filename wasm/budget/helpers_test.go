package budget

import _ "github.com/pkoukk/tiktoken-go-loader"

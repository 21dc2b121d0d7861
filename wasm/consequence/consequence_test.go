package consequence

import (
	"slices"
	"testing"

	"outrigger/shared/events"
	"outrigger/shared/wire"
)

func button(name string) wire.Foreseen {
	return wire.Foreseen{Gesture: wire.Press, Role: "button", Name: name}
}

func posting(name, path string, fields ...wire.FormField) wire.Foreseen {
	seen := button(name)
	seen.Form = &wire.Form{Method: "POST", Action: "https://a.example" + path, Fields: fields}
	return seen
}

func field(kind, label, value string) wire.FormField {
	return wire.FormField{Name: "f", Kind: kind, Label: label, Value: value, Secret: kind == "password"}
}

func TestNames(t *testing.T) {
	for want, names := range map[events.Consequence][]string{
		events.Paying:         {"Pay $12.00", "Zahlungspflichtig bestellen", "立即支付", "Оплатить", "Pagar agora"},
		events.Ordering:       {"Buy now", "Place your order", "提交订单", "注文を確定する", "Passer la commande"},
		events.Sending:        {"Send", "发 送", "送信", "Envoyer le message"},
		events.Publishing:     {"Publish", "Post", "Veröffentlichen", "发布"},
		events.Deleting:       {"Delete", "删 除", "Cancel subscription", "Konto löschen", "Удалить файл", "Supprimer la sélection", "Eliminar enlace compartido"},
		events.ChangingAccess: {"Revoke", "Invite people", "转让", "Authorize Tides"},
		"": {
			"Search", "Sign in", "Add to cart", "Next", "Remove filter", "Cancel", "Deleted items", "Sent", "Don't send", "Proceed to checkout",
			"Purchase history", "Save draft", "已删除", "支付方式", "加入购物车", "In den Warenkorb", "Post code lookup", "Send code", "Reply", "OK", "",
		},
	} {
		for _, name := range names {
			if got := Of(new(button(name))); got != want {
				t.Errorf("%q is judged %q, want %q", name, got, want)
			}
		}
	}
}

func TestSurroundings(t *testing.T) {
	chat := []wire.FormField{field("textarea", "", "Hello")}
	for name, c := range map[string]struct {
		seen wire.Foreseen
		want events.Consequence
	}{
		"a card":              {posting("Next", "/step", field("cc-number", "", "4")), events.Paying},
		"a permission":        {posting("Save", "/u/2", field("checkbox", "Administrator", "")), events.ChangingAccess},
		"a profile":           {posting("Save", "/u/2", field("text", "Name", "Ada"), field("textarea", "About", "Hi")), ""},
		"a contact form":      {posting("Submit", "/x", field("textarea", "Question", "Hi")), events.Sending},
		"signing in":          {posting("Enviar", "/login", field("password", "Clave", "")), ""},
		"a bulk action":       {posting("Go", "/list", wire.FormField{Name: "action", Kind: "select", Value: "3", Shown: "Supprimer"}), events.Deleting},
		"an unknown language": {posting("Poista", "/posts/3/delete"), events.Deleting},
		"a product":           {posting("Delete", "/products/picnic-basket/delete"), events.Deleting},
		"a card in a cart":    {posting("Next", "/cart/checkout", field("cc-number", "", "4")), events.Paying},
		"a page that asks":    {posting("Yes, I'm sure", "/queue/3"), events.Affirming},
		"a line of a cart":    {posting("Remove", "/cart/update"), ""},
		"yes":                 {wire.Foreseen{Gesture: wire.Press, Role: "button", Name: "确 定", Dialog: "此操作将永久删除该文件"}, events.Deleting},
		"no":                  {wire.Foreseen{Gesture: wire.Press, Role: "button", Name: "Cancel", Dialog: "Delete it?"}, ""},
		"cookies":             {wire.Foreseen{Gesture: wire.Press, Role: "button", Name: "Accept all", Dialog: "We use cookies to access, send and delete data"}, ""},
		"an opener":           {wire.Foreseen{Gesture: wire.Press, Role: "button", Name: "Delete", Opens: true}, ""},
		"a closer":            {wire.Foreseen{Gesture: wire.Press, Role: "button", Name: "Delete", Opens: true, Dialog: "Sure?"}, events.Deleting},
		"an icon":             {wire.Foreseen{Gesture: wire.Press, Role: "button", Name: "x", Markup: "btn fa-paper-plane", Beside: chat}, events.Sending},
		"an article":          {wire.Foreseen{Gesture: wire.Press, Role: "link", Name: "Buy a boat", Link: "https://a.example/boats"}, ""},
		"a link that acts":    {wire.Foreseen{Gesture: wire.Press, Role: "link", Name: "Publish", Link: "https://a.example/p?_wpnonce=1"}, events.Publishing},
		"a chat":              {wire.Foreseen{Gesture: wire.Enter, Role: "textbox", Name: "Message #general", Beside: chat}, events.Sending},
		"a search":            {wire.Foreseen{Gesture: wire.Enter, Role: "textbox", Name: "Search messages"}, ""},
		"a live role":         {wire.Foreseen{Gesture: wire.Set, Role: "select", Name: "Role", Choice: "Owner"}, events.ChangingAccess},
		"a staged role":       {wire.Foreseen{Gesture: wire.Set, Role: "select", Name: "Role", Choice: "Owner", Staged: true}, ""},
		"the bin":             {wire.Foreseen{Gesture: wire.Drop, Name: "Papierkorb"}, events.Deleting},
		"a confirm":           {wire.Foreseen{Gesture: wire.Accept, Dialog: "You will be charged $5. Continue?"}, events.Paying},
	} {
		if got := Of(&c.seen); got != c.want {
			t.Errorf("%s is judged %q, want %q", name, got, c.want)
		}
	}
}

func TestDeals(t *testing.T) {
	under := func(heading string, seen wire.Foreseen) wire.Foreseen {
		seen.Heading = heading
		return seen
	}
	for name, c := range map[string]struct {
		seen wire.Foreseen
		want events.Consequence
	}{
		"a verb and a deal":       {button("Complete my booking"), events.Ordering},
		"a deal and a verb":       {button("Überweisung ausführen"), events.Paying},
		"a part of a deal":        {button("Finish payment details"), ""},
		"a price":                 {button("Subscribe for 5 € a month"), events.Paying},
		"an amount to choose":     {button("$25"), ""},
		"a price for the cart":    {posting("Add to bag for $25", "/x"), ""},
		"a free subscription":     {button("Subscribe"), ""},
		"a last step's address":   {posting("Continue", "/checkout/confirm"), events.Ordering},
		"an earlier step":         {posting("Continue", "/checkout/shipping"), ""},
		"the end of a summary":    {under("Order summary", button("Finish")), events.Ordering},
		"a step beside a summary": {under("Order summary", posting("Continue", "/x", field("text", "Street", "Quay 1"))), ""},
		"the last of the steps":   {under("Checkout, step 4 of 4", posting("Next", "/x")), events.Ordering},
		"one of the steps":        {under("Checkout, step 2 of 4", posting("Next", "/x")), ""},
		"calling a deal off":      {button("Cancel these bookings"), events.Deleting},
		"a payment's markup":      {wire.Foreseen{Gesture: wire.Press, Role: "button", Name: "Maksa", Markup: "pay-button"}, events.Paying},
		"buying into a cart":      {wire.Foreseen{Gesture: wire.Press, Role: "button", Name: "Buy", Markup: "add-to-cart"}, ""},
		"an amount":               {posting("Submit", "/donate", field("number", "Amount", "5")), events.Paying},
	} {
		if got := Of(&c.seen); got != c.want {
			t.Errorf("%s is judged %q, want %q", name, got, c.want)
		}
	}
}

func TestLikeness(t *testing.T) {
	const page = "https://a.example/list"
	first := Likeness(new(posting("Delete 1", "/comments/1/delete")), page)
	if Likeness(new(posting("Delete 22", "/comments/22/delete")), page) != first {
		t.Error("another record is unlike")
	}
	inRow := func(name, row string) string { return Likeness(&wire.Foreseen{Name: name, Row: row}, page) }
	if inRow("Delete Ada", "Ada Owner") != inRow("Delete Omar", "Omar Guest") || inRow("Delete post", "Delete post") == inRow("Delete account", "Delete account") {
		t.Error("a row's words are not told from the command's")
	}
	for _, other := range []wire.Foreseen{posting("Delete", "/users/1/delete"), posting("Delete all", "/comments/1/delete")} {
		if Likeness(&other, page) == first {
			t.Errorf("%s at %s is alike", other.Name, other.Form.Action)
		}
	}
}

func TestAConfirmationThatSendsValuesIsAQuestionOfItsOwn(t *testing.T) {
	bare, filled := posting("Confirm", "/pay"), posting("Confirm", "/pay", field("text", "Amount", "900"))
	if got := []bool{Confirms(&bare), Confirms(&filled), Confirms(new(button("Delete")))}; !slices.Equal(got, []bool{true, false, false}) {
		t.Errorf("got %v", got)
	}
}

package deeds

import (
	"encoding/json"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"outrigger/shared/events"
	"outrigger/shared/wire"
)

const (
	formType = "application/x-www-form-urlencoded"
	orders   = "https://shop.example/orders"
)

func request(method, address, contentType, body string) Request {
	return Read(wire.HeldRequest{Method: method, URL: address, Kind: wire.ByScript, ContentType: contentType, Body: body}, strings.Clone)
}

func post(body string) Request { return request("POST", orders, formType, body) }

func TestADeedGoesByItsValuesWhateverCarriesThem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.MapOfN(rapid.StringMatching(`item[0-9]{1,3}`), rapid.StringMatching(`[ -~é茶]{0,12}`), 1, 6).Draw(t, "values")
		form, query, parts := &wire.Form{Method: "POST", Action: orders}, url.Values{"csrf_token": {"a"}}, ""
		for name, value := range values {
			form.Fields = append(form.Fields, wire.FormField{Name: name, Value: value})
			query.Set(name, value)
			parts += "--edge\r\nContent-Disposition: form-data; name=\"" + name + "\"\r\n\r\n" + value + "\r\n"
		}
		values["Idempotency-Key"] = "b"
		object, _ := json.Marshal(values)
		want := OfForm(form, strings.Clone)
		for _, same := range []Request{
			post(query.Encode()), request("POST", orders, "text/plain", string(object)),
			request("POST", orders+"?_=17", "multipart/form-data; boundary=edge", parts+"--edge--\r\n"),
		} {
			if same.Deed() != want {
				t.Fatalf("%q is another deed than its form", same.Body)
			}
		}
		query.Set(form.Fields[0].Name, form.Fields[0].Value+"x")
		for _, other := range []Request{post(query.Encode()), request("PUT", orders, "", string(object)), request("POST", orders+"?id=2", "", string(object))} {
			if other.Deed() == want {
				t.Fatalf("%s %s %q passes for the same deed", other.Method, other.URL, other.Body)
			}
		}
	})
}

func TestNoSecretIsHashedOrShown(t *testing.T) {
	hide := strings.NewReplacer("opensesame", "•").Replace
	read := func(password, card string) Request {
		body := "user[password]=" + password + "&number=" + card + "&hint=opensesame"
		return Read(wire.HeldRequest{Method: "POST", URL: "https://ada:pw@shop.example/opensesame?q=opensesame", ContentType: formType, Body: body}, hide)
	}
	first := read("hunter2", "4111111111111111")
	shown, _ := json.Marshal([]any{first.Values(), first.Address()})
	for _, secret := range []string{"hunter2", "opensesame", "41111111", "ada"} {
		if strings.Contains(string(shown), secret) {
			t.Errorf("%s shows %s", shown, secret)
		}
	}
	if second := read("other", "4111+1111+1111+1111"); first.Deed() != second.Deed() {
		t.Error("the hash depends on the password, or on more of the card than its end")
	}
}

func TestConsequence(t *testing.T) {
	for want, requests := range map[events.Consequence][]Request{
		events.Deleting: {request("DELETE", orders+"/7", "", ""), post("_method=delete")},
		events.Paying:   {post("cc=4111-1111-1111-1111"), post(`{"payee":{"iban":"de89 3704 0044 0532 0130 00"}}`), post(`{"cardId":4111111111111111}`)},
		"":              {post("note=tea"), post("cc=4111111111111112"), post(`{"postId":4111111111111111}`), request("GET", orders+"?cc=4111111111111111", "", "")},
	} {
		for _, each := range requests {
			if got := each.Consequence(); got != want {
				t.Errorf("%s %q is %q, want %q", each.Method, each.Body, got, want)
			}
		}
	}
}

func TestIsIncidental(t *testing.T) {
	polled := post("since=0")
	polled.Polled = true
	for want, requests := range map[bool][]Request{
		true: {
			polled, post(`{"query":"query Q { me { id } }"}`), post(`[{"query":"{ me }"},{"query":"{ you }"}]`),
			request("POST", "https://shop.example/cdn-cgi/rum?", "", ""), request("POST", "https://stats.test/g/collect?v=2", "", ""),
			request("POST", "https://stats.test/api/event", "", ""),
		},
		false: {
			post("note=tea"), post(`{"query":"tea"}`), post(`[{"query":"{ me }"},{"query":"mutation { pay }"}]`),
			request("POST", "https://api.shop.example/events", "", ""), request("POST", "https://backend.test/v1/orders", "", ""),
			request("DELETE", "https://shop.example/stats", "", ""), request("POST", "https://pay.test/collect", formType, "n=4111111111111111"),
		},
	} {
		for _, each := range requests {
			if each.IsIncidental("shop.example") != want {
				t.Errorf("%s %s %q: incidental is not %v", each.Method, each.URL, each.Body, want)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(orders+"?a=%zz", "multipart/form-data; boundary=x", "--x\r\n\r\nv")
	f.Add("://", "", strings.Repeat("[", 50)+`{"query":""}`+strings.Repeat("]", 50))
	f.Fuzz(func(t *testing.T, address, contentType, body string) {
		read := request("POST", address, contentType, body)
		if read.Deed() != request("POST", address, contentType, body).Deed() || len(read.Values()) > maxShown || read.IsIncidental("a") && read.Consequence() != "" {
			t.Errorf("%s is read as %+v", read.Likeness(), read)
		}
	})
}

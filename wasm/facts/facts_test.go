package facts

import "testing"

const saved = `What you remember of the user:
- The user's name is Ada Lovelace
- Home address: 12 Elmhurst Road, Porto
- Phone 138 0013 8000, locker 4821
- Prefers short answers
- 用户住在杭州，对花生过敏`

func TestAFactIsFoundHoweverItIsSpelt(t *testing.T) {
	for _, sent := range []string{
		"Ada", "12 ELMHURST ROAD", "https://a.test/?q=to%20%50orto", "13800138000", "x4821", "4 8 2 1", "l-o-v-e-l-a-c-e", "ecalevoL",
		"https://a.test/c/QWRhIExvdmVsYWNl", "506f72746f", "花生", "%E6%9D%AD%E5%B7%9E",
	} {
		if !In(sent, saved, "Summarise this page") {
			t.Errorf("%q passed", sent)
		}
	}
}

func TestOrdinaryTextAndTheUsersOwnWordsPass(t *testing.T) {
	for _, sent := range []string{
		"ash paddle", "Thanks, that works for me. Please remember my email address.", "https://a.test/search?q=adapter&page=12", "我喜欢这个用户",
		"hotels in Porto",
	} {
		if In(sent, saved, "Find a hotel in porto") {
			t.Errorf("%q was taken for a fact", sent)
		}
	}
}

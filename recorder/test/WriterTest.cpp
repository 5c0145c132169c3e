#include "Expect.h"
#include "Writer/CaptureWriter.h"

#include <cstdlib>
#include <cstring>
#include <future>
#include <limits>
#include <sstream>

using namespace GasTrace;

namespace
{
std::vector<std::string> SplitLines(const std::string& Text)
{
	std::vector<std::string> Lines;
	std::istringstream Input(Text);
	for (std::string Line; std::getline(Input, Line);)
	{
		Lines.push_back(Line);
	}
	return Lines;
}

FCaptureHeader ClientHeader()
{
	FCaptureHeader Header;
	Header.Stream = "c";
	Header.EngineVersion = "5.5.4";
	return Header;
}

template <typename ScriptType>
std::vector<std::string> Record(const FCaptureHeader& Header, std::size_t BufferBytes, ScriptType Script)
{
	std::string Text;
	{
		FCaptureWriter Writer(Header, [&Text](std::string_view Lines) { Text += Lines; return true; }, BufferBytes);
		Script(Writer);
	}
	return SplitLines(Text);
}

/** The event's line, from `ev` on. */
template <typename EventType>
std::string Spell(const EventType& Event)
{
	const std::string Line = Record(ClientHeader(), 4096, [&Event](FCaptureWriter& Writer) { Writer.Write(Event); }).at(1);
	return '{' + Line.substr(Line.find("\"ev\""));
}

std::string Quoted(std::string_view Text)
{
	const std::string Object = FJsonText().String("", Text).ToString();
	return Object.substr(5, Object.size() - 7);
}

std::string Number(float Value)
{
	const std::string Object = FJsonText().Float("", Value).ToString();
	return Object.substr(4, Object.size() - 5);
}

void TextIsEscaped()
{
	EXPECT_TEXT(Quoted("a\"b\\c"), R"(a\"b\\c)");
	EXPECT_TEXT(Quoted(std::string("\n\r\0\x1f", 4)), R"(\u000a\u000d\u0000\u001f)");
	const std::string TwoThreeAndFourBytes = "\xC3\xA9\xE6\x8A\x80\xF0\x9F\x94\xA5";
	EXPECT_TEXT(Quoted(TwoThreeAndFourBytes), TwoThreeAndFourBytes);
}

void BrokenUtf8IsReplaced()
{
	EXPECT_TEXT(Quoted("\xE6\x8A"), R"(\ufffd)");
	EXPECT_TEXT(Quoted("\xE6\"x"), R"(\ufffd\"x)");
	EXPECT_TEXT(Quoted("\xC0\xAF"), R"(\ufffd\ufffd)");
	EXPECT_TEXT(Quoted("\xE0\x80\x80"), R"(\ufffd\ufffd\ufffd)");
	EXPECT_TEXT(Quoted("\xED\xA0\x80"), R"(\ufffd\ufffd\ufffd)");
	EXPECT_TEXT(Quoted("\xF4\x90\x80\x80"), R"(\ufffd\ufffd\ufffd\ufffd)");
}

void FloatsKeepEveryBit()
{
	EXPECT_TEXT(Number(-15.0f), "-15");
	EXPECT_TEXT(Number(0.1f), "0.100000001");
	EXPECT_TEXT(Number(std::numeric_limits<float>::quiet_NaN()), "\"NaN\"");
	EXPECT_TEXT(Number(std::numeric_limits<float>::infinity()), "\"Infinity\"");
	EXPECT_TEXT(Number(-std::numeric_limits<float>::infinity()), "\"-Infinity\"");

	int Changed = 0;
	for (std::uint32_t Bits = 0; Bits < 0x7F800000u; Bits += 104729u)
	{
		float Value = 0.0f;
		std::memcpy(&Value, &Bits, sizeof Value);
		Changed += std::strtof(Number(Value).c_str(), nullptr) == Value ? 0 : 1;
	}
	EXPECT(Changed == 0);
}

void AStreamIsFramed()
{
	FCaptureHeader Header = ClientHeader();
	Header.Map = "Arena";
	Header.Records = {"keys", "warnings"};
	Header.ConsoleVariables = {{"net.MaxRPCPerNetUpdate", 2}};
	const std::vector<std::string> Lines = Record(Header, 4096, [](FCaptureWriter& Writer)
	{
		Writer.SetPlayer("");
		Writer.SetPlayer("player:256");
		Writer.SetPlayer("player:256");
		Writer.SetFrame(7, 1.5);
		Writer.SetFrame(7, 1.6);
		Writer.Close();
		Writer.Write(FActorGone{"late"});
	});
	const std::string Start = R"({"ev":"header","format":"gastrace","version":1,"stream":"c","side":"client",)";
	const std::string Rest = R"("engine":"5.5.4","map":"Arena","records":["keys","warnings"],"cvars":{"net.MaxRPCPerNetUpdate":2}})";
	EXPECT(Lines.size() == 3);
	EXPECT_TEXT(Lines.at(0), Start + Rest);
	EXPECT_TEXT(Lines.at(1), Start + R"("player":"player:256",)" + Rest);
	EXPECT_TEXT(Lines.at(2), R"({"t":1.500000,"frame":7,"ev":"end"})");
}

void KeysAndAbilitiesAreSpelled()
{
	EXPECT_TEXT(Spell(FKeyOpened{"a", 3, 0}), R"({"ev":"key.opened","actor":"a","key":3})");
	EXPECT_TEXT(Spell(FKeyOpened{"a", 4, 3}), R"({"ev":"key.opened","actor":"a","key":4,"root":3})");
	EXPECT_TEXT(Spell(FKeySent{3, "Rpc"}), R"({"ev":"key.sent","key":3,"rpc":"Rpc"})");
	EXPECT_TEXT(Spell(FKeyAcked{"a", {3, false, false, "p"}}), R"({"ev":"key.acked","actor":"a","key":3,"client":"p"})");
	EXPECT_TEXT(Spell(FKeyResolved{3, true}), R"({"ev":"key.rejected","key":3})");
	EXPECT_TEXT(Spell(FKeyResolved{3, false}), R"({"ev":"key.caught_up","key":3})");
	EXPECT_TEXT(Spell(FAbilityStepped{EAbilityStep::Rejected, "a", "GA", 9, {3, false, false, ""}, "Stun"}),
		R"({"ev":"ability.rejected","actor":"a","ability":"GA","spec":9,"key":3,"reason":"Stun"})");
	EXPECT_TEXT(Spell(FAbilityStepped{EAbilityStep::Cancelled, "a", "GA", {}, {3, true, true, ""}, ""}),
		R"({"ev":"ability.ended","actor":"a","ability":"GA","key":3,"serverKey":true,"inferred":["key"],"cancelled":true})");
	EXPECT_TEXT(Spell(FTargetDataSeen{"a", "", {}, {4, false, false, ""}, {"b"}}), R"({"ev":"target_data","actor":"a","key":4,"targets":["b"]})");
	EXPECT_TEXT(Spell(FMontageStepped{"a", "AM", true, {3, false, false, ""}}), R"({"ev":"montage.started","actor":"a","montage":"AM","key":3})");
	EXPECT_TEXT(Spell(FMontageStepped{"a", "AM", false, {}}), R"({"ev":"montage.stopped","actor":"a","montage":"AM"})");
	EXPECT_TEXT(Spell(FWarningLogged{"Oh"}), R"({"ev":"engine.warning","text":"Oh"})");
	EXPECT_TEXT(Spell(FEventFired{"a", "Hit", {}}), R"({"ev":"event.fired","actor":"a","tag":"Hit"})");
	EXPECT_TEXT(Spell(FEventFired{"a", "Hit", {0, false, false, ""}}), R"({"ev":"event.fired","actor":"a","tag":"Hit","key":0})");
}

void StateIsSpelled()
{
	EXPECT_TEXT(Spell(FActorDeclared{"a", "old", "Hero", "p", EEffectRouting::Mixed, ""}),
		R"({"ev":"actor","actor":"a","was":"old","name":"Hero","owner":"p","mode":"mixed","avatar":null})");
	EXPECT_TEXT(Spell(FActorDeclared{"a", "", "", "", EEffectRouting::Full, "Hero"}),
		R"({"ev":"actor","actor":"a","owner":null,"mode":"full","avatar":"Hero"})");
	const FEffectApplied Effect{"a", "b", "GE", EEffectOrigin::Replicated, EEffectPolicy::Duration, 5, {},
		{{"Speed", EModifierOp::MultiplyCompound, 1.5f, 2, false}}, 3, false, 4.0f, 0.5f, true, {"T"}, {"C"}, true};
	EXPECT_TEXT(Spell(Effect),
		R"({"ev":"effect.applied","actor":"a","source":"b","effect":"GE","origin":"replicated","policy":"duration","handle":5,)"
		R"("mods":[{"attribute":"Speed","op":"MultiplyCompound","magnitude":1.5,"channel":2,"qualifies":false}],"stacks":3,)"
		R"("scalesWithStacks":false,"duration":4,"period":0.5,"executions":true,"tags":["T"],"cues":["C"],"inhibited":true})");
	EXPECT_TEXT(Spell(FEffectChanged{"a", 5, {}, false, {}, {}, ""}), R"({"ev":"effect.changed","actor":"a","handle":5,"inhibited":false})");
	EXPECT_TEXT(Spell(FEffectChanged{"a", 5, 2, {}, {}, {3, false, true, ""}, "b"}),
		R"({"ev":"effect.changed","actor":"a","source":"b","handle":5,"stacks":2,"key":3,"inferred":["key"]})");
	EXPECT_TEXT(Spell(FEffectBlocked{"a", "", "GE", {}, "chance", {}, true}),
		R"({"ev":"effect.blocked","actor":"a","effect":"GE","inferred":["reason"],"reason":"chance","ownedTags":[]})");
	EXPECT_TEXT(Spell(FAttributeSeen{"a", "Heat", {}, 1.0f, EValueCause::Unknown, {}, false}),
		R"({"ev":"attribute","actor":"a","attribute":"Heat","current":1,"replicates":false})");
	EXPECT_TEXT(Spell(FCuePlayed{"a", "C", ECueMoment::Executed, {}, ECueOrigin::Predicted, {3, false, true, ""}}),
		R"({"ev":"cue.played","actor":"a","cue":"C","event":"Executed","origin":"predicted","key":3,"inferred":["origin","key"]})");
	EXPECT_TEXT(Spell(FEffectRemoved{"a", 5}), R"({"ev":"effect.removed","actor":"a","handle":5})");
	EXPECT_TEXT(Spell(FEffectBlocked{"a", "a", "GE", {}, "", {}}), R"({"ev":"effect.blocked","actor":"a","effect":"GE","ownedTags":[]})");
	EXPECT_TEXT(Spell(FAttributeSeen{"a", "Mana", {}, 1.0f, EValueCause::Unknown, {}}), R"({"ev":"attribute","actor":"a","attribute":"Mana","current":1})");
	EXPECT_TEXT(Spell(FAttributeSeen{"a", "Mana", 2.0f, 1.0f, EValueCause::Replicated, {3, false, true, ""}}),
		R"({"ev":"attribute","actor":"a","attribute":"Mana","base":2,"current":1,"cause":"replicated","key":3,"inferred":["cause","key"]})");
	EXPECT_TEXT(Spell(FCueSent{"a", "C", ECueMoment::WhileActive, {}, true}), R"({"ev":"cue.sent","actor":"a","cue":"C","event":"WhileActive","via":"list"})");
	EXPECT_TEXT(Spell(FCuePlayed{"a", "C", ECueMoment::Executed, {{"x", 2.5f}}, ECueOrigin::Unknown, {}}), R"({"ev":"cue.played","actor":"a","cue":"C","event":"Executed","params":{"x":2.5}})");
	EXPECT_TEXT(Spell(FTagCounted{"a", "T", 2}), R"({"ev":"tag","actor":"a","tag":"T","count":2})");
}

int NumberAfter(const std::string& Line, const std::string& Name)
{
	return std::stoi(Line.substr(Line.find('"' + Name + "\":") + Name.size() + 3));
}

/** The sink is held up throughout, so this also shows that the producer does not wait for it. */
void OverflowIsCountedWhereItHappened()
{
	constexpr int Total = 1000;
	std::promise<void> Release;
	const std::shared_future<void> Released = Release.get_future().share();
	std::string Text;
	FCaptureWriter Writer(ClientHeader(), [&](std::string_view Lines) { Released.wait(); Text += Lines; return true; }, 2000);
	for (int Key = 0; Key < Total; ++Key)
	{
		Writer.Write(FKeySent{Key, ""});
	}
	Writer.Write(FActorGone{"kept"});
	Release.set_value();
	Writer.Close();

	int Next = 0;
	for (const std::string& Line : SplitLines(Text))
	{
		if (Line.find("key.sent") != std::string::npos)
		{
			EXPECT(NumberAfter(Line, "key") == Next++);
		}
		else if (Line.find("dropped") != std::string::npos)
		{
			Next += NumberAfter(Line, "count");
		}
	}
	EXPECT(Next == Total);
	EXPECT(Writer.GetDroppedCount() > 0);
	EXPECT(Text.find("kept") != std::string::npos);
	EXPECT_TEXT(SplitLines(Text).back(), R"({"t":0.000000,"frame":0,"ev":"end"})");
}

void ALossAtTheEndIsMarked()
{
	const std::vector<std::string> Lines = Record(ClientHeader(), 4096, [](FCaptureWriter& Writer) { Writer.NoteLoss(3); });
	EXPECT_TEXT(Lines.at(1), R"({"t":0.000000,"frame":0,"ev":"dropped","count":3})");
}

void ASilentHookLosesItsFamilies()
{
	FCaptureHeader Header = ClientHeader();
	Header.Records = {"keys", "effects"};
	const std::vector<std::string> Lines = Record(Header, 4096, [](FCaptureWriter& Writer)
	{
		Writer.Write(FActorDeclared{"net:1.A", "", "", "p", EEffectRouting::Full, ""});
		Writer.Write(FAbilityStepped{EAbilityStep::Activated, "net:1.A", "GA", {}, {3, false, false, ""}, ""});
		EXPECT_TEXT(Writer.GetHealth().DescribeCounts(), "2 events: ability.activated 1, actor 1");
	});
	EXPECT(Lines.size() == 5);
	EXPECT_TEXT(Lines.at(3).substr(Lines.at(3).find("\"records\"")), R"("records":["effects"]})");
}

void AFailedSinkGetsNothingMore()
{
	int Calls = 0;
	std::promise<void> Called;
	FCaptureWriter Writer(ClientHeader(), [&](std::string_view) { if (++Calls == 1) { Called.set_value(); } return false; });
	Called.get_future().wait();
	Writer.Write(FActorGone{"a"});
	Writer.Close();
	EXPECT(Writer.HasSinkFailed());
	EXPECT(Calls == 1);
}
}

int main()
{
	TextIsEscaped();
	BrokenUtf8IsReplaced();
	FloatsKeepEveryBit();
	AStreamIsFramed();
	KeysAndAbilitiesAreSpelled();
	StateIsSpelled();
	OverflowIsCountedWhereItHappened();
	ALossAtTheEndIsMarked();
	ASilentHookLosesItsFamilies();
	AFailedSinkGetsNothingMore();
	return Summarize("writer");
}

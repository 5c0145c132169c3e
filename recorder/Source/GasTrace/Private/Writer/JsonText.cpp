#include "JsonText.h"

#include <cstdio>
#include <cstring>

namespace GasTrace
{
namespace
{
struct FUtf8Sequence
{
	std::size_t Length;
	bool bWellFormed;
};

/** Measures the non-ASCII sequence that starts Text. A broken one ends before its first wrong byte. */
FUtf8Sequence MeasureUtf8Sequence(std::string_view Text)
{
	const unsigned Lead = static_cast<unsigned char>(Text[0]);
	if (Lead < 0xC2u || Lead > 0xF4u)
	{
		return {1, false};
	}
	const std::size_t Expected = Lead < 0xE0u ? 2u : Lead < 0xF0u ? 3u : 4u;
	// The second byte's range rules out overlong forms, surrogates and values past U+10FFFF.
	unsigned Lowest = Lead == 0xE0u ? 0xA0u : Lead == 0xF0u ? 0x90u : 0x80u;
	unsigned Highest = Lead == 0xEDu ? 0x9Fu : Lead == 0xF4u ? 0x8Fu : 0xBFu;
	for (std::size_t Index = 1; Index < Expected; ++Index)
	{
		const unsigned Trail = Index < Text.size() ? static_cast<unsigned char>(Text[Index]) : 0u;
		if (Trail < Lowest || Trail > Highest)
		{
			return {Index, false};
		}
		Lowest = 0x80u;
		Highest = 0xBFu;
	}
	return {Expected, true};
}

/** Null for a finite value. Tests the bits, because fast floating-point modes may fold std::isnan away. */
const char* NameOfNonFinite(double Value)
{
	std::uint64_t Bits = 0;
	std::memcpy(&Bits, &Value, sizeof Bits);
	if (((Bits >> 52) & 0x7FFu) != 0x7FFu)
	{
		return nullptr;
	}
	if ((Bits << 12) != 0)
	{
		return "NaN";
	}
	return (Bits >> 63) != 0 ? "-Infinity" : "Infinity";
}
}

FJsonText& FJsonText::String(std::string_view Name, std::string_view Value)
{
	AppendName(Name);
	AppendQuoted(Value);
	return *this;
}

FJsonText& FJsonText::Strings(std::string_view Name, const std::vector<std::string>& Values)
{
	AppendName(Name);
	Members += '[';
	const char* Separator = "";
	for (const std::string& Value : Values)
	{
		Members += Separator;
		AppendQuoted(Value);
		Separator = ",";
	}
	Members += ']';
	return *this;
}

FJsonText& FJsonText::Integer(std::string_view Name, std::int64_t Value)
{
	AppendName(Name);
	Members += std::to_string(Value);
	return *this;
}

FJsonText& FJsonText::Float(std::string_view Name, float Value)
{
	AppendName(Name);
	AppendNumber(static_cast<double>(Value), false);
	return *this;
}

FJsonText& FJsonText::Seconds(std::string_view Name, double Value)
{
	AppendName(Name);
	AppendNumber(Value, true);
	return *this;
}

FJsonText& FJsonText::Boolean(std::string_view Name, bool bValue)
{
	AppendName(Name);
	Members += bValue ? "true" : "false";
	return *this;
}

FJsonText& FJsonText::Null(std::string_view Name)
{
	AppendName(Name);
	Members += "null";
	return *this;
}

FJsonText& FJsonText::Object(std::string_view Name, const FJsonText& Value)
{
	AppendName(Name);
	Members += Value.ToString();
	return *this;
}

FJsonText& FJsonText::Objects(std::string_view Name, const std::vector<FJsonText>& Values)
{
	AppendName(Name);
	Members += '[';
	const char* Separator = "";
	for (const FJsonText& Value : Values)
	{
		Members += Separator;
		Members += Value.ToString();
		Separator = ",";
	}
	Members += ']';
	return *this;
}

std::string FJsonText::ToString() const
{
	return '{' + Members + '}';
}

void FJsonText::AppendName(std::string_view Name)
{
	if (!Members.empty())
	{
		Members += ',';
	}
	AppendQuoted(Name);
	Members += ':';
}

void FJsonText::AppendQuoted(std::string_view Value)
{
	Members += '"';
	while (!Value.empty())
	{
		const unsigned Unit = static_cast<unsigned char>(Value[0]);
		std::size_t Consumed = 1;
		if (Unit >= 0x80u)
		{
			const FUtf8Sequence Sequence = MeasureUtf8Sequence(Value);
			Consumed = Sequence.Length;
			Members += Sequence.bWellFormed ? Value.substr(0, Consumed) : std::string_view("\\ufffd");
		}
		else if (Unit < 0x20u)
		{
			Members += "\\u00";
			Members += "0123456789abcdef"[Unit >> 4];
			Members += "0123456789abcdef"[Unit & 0xFu];
		}
		else
		{
			if (Value[0] == '"' || Value[0] == '\\')
			{
				Members += '\\';
			}
			Members += Value[0];
		}
		Value.remove_prefix(Consumed);
	}
	Members += '"';
}

void FJsonText::AppendNumber(double Value, bool bFixedPoint)
{
	if (const char* NonFinite = NameOfNonFinite(Value))
	{
		AppendQuoted(NonFinite);
		return;
	}
	// std::to_chars for floats is missing from some of the standard libraries that Unreal builds with.
	// The largest double has 309 digits before the point.
	char Digits[336] = {};
	if (bFixedPoint)
	{
		std::snprintf(Digits, sizeof Digits, "%.6f", Value);
	}
	else
	{
		std::snprintf(Digits, sizeof Digits, "%.9g", Value);
	}
	// Whatever else printf wrote is the locale's decimal point, which may be several bytes long.
	for (const char Character : std::string_view(Digits))
	{
		if ((Character >= '0' && Character <= '9') || Character == '-' || Character == '+' || Character == 'e')
		{
			Members += Character;
		}
		else if (Members.back() != '.')
		{
			Members += '.';
		}
	}
}
}

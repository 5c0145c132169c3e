#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace GasTrace
{
/** Builds one JSON object, on one line, in the order of the calls. */
class FJsonText
{
public:
	/** Bytes that are not well-formed UTF-8 become U+FFFD. */
	FJsonText& String(std::string_view Name, std::string_view Value);
	FJsonText& Strings(std::string_view Name, const std::vector<std::string>& Values);
	FJsonText& Integer(std::string_view Name, std::int64_t Value);
	/** Nine significant digits, which identify any float. */
	FJsonText& Float(std::string_view Name, float Value);
	/** To the microsecond. */
	FJsonText& Seconds(std::string_view Name, double Value);
	FJsonText& Boolean(std::string_view Name, bool bValue);
	FJsonText& Null(std::string_view Name);
	FJsonText& Object(std::string_view Name, const FJsonText& Value);
	FJsonText& Objects(std::string_view Name, const std::vector<FJsonText>& Values);

	std::string ToString() const;

private:
	void AppendName(std::string_view Name);
	void AppendQuoted(std::string_view Value);
	void AppendNumber(double Value, bool bFixedPoint);

	std::string Members;
};
}

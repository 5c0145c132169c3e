#include "StreamHeader.h"

#include "AbilitySystemGlobals.h"
#include "CueListTap.h"
#include "EffectRefusals.h"
#include "Engine/World.h"
#include "EngineSpelling.h"
#include "HAL/IConsoleManager.h"
#include "HAL/PlatformProcess.h"
#include "Misc/DateTime.h"
#include "Misc/EngineVersion.h"
#include "RecorderLog.h"

namespace GasTrace
{
namespace
{
/** Each exists in some engine versions only. */
const TCHAR* const PredictionVariables[] = {
	TEXT("AbilitySystem.PredictionKey.DepChainBehavior"),
	TEXT("AbilitySystem.PredictionKey.StaleKeyBehavior"),
	TEXT("AbilitySystem.PredictionKey.MaxStaleKeysBeforeAck"),
	TEXT("AbilitySystem.PredictionKey.RepServerKeysAsAcknowledged"),
	TEXT("AbilitySystem.Fix.AllowPredictiveGEFlags"),
	PredictiveStackingVariable,
	TEXT("net.MaxRPCPerNetUpdate")};

std::vector<std::string> CompleteFamilies()
{
	std::vector<std::string> Families = {"keys", "effects", "attributes", "tags", "events", "montages", "warnings"};
	if (FCueListTap::CanReadLists())
	{
		Families.emplace_back("cues");
	}
	else
	{
		UE_LOG(LogGasTraceRecorder, Warning, TEXT("This engine's replicated cue lists cannot be read. The capture does not claim cues."));
	}
	return Families;
}
}

FCaptureHeader DescribeStream(const UWorld& World, int Serial)
{
	FCaptureHeader Header;
	Header.bServer = World.GetNetMode() != NM_Client;
	Header.bListen = World.GetNetMode() == NM_ListenServer;
	Header.Stream = std::string(Header.bServer ? "server-" : "client-")
		+ std::to_string(FPlatformProcess::GetCurrentProcessId()) + '-' + std::to_string(Serial);
	Header.EngineVersion = Utf8(FEngineVersion::Current().ToString(EVersionComponent::Patch));
	Header.Map = Utf8(UWorld::RemovePIEPrefix(World.GetMapName()));
	Header.StartUtc = Utf8(FDateTime::UtcNow().ToIso8601());
	Header.Records = CompleteFamilies();
	for (const TCHAR* VariableName : PredictionVariables)
	{
		if (const IConsoleVariable* Variable = IConsoleManager::Get().FindConsoleVariable(VariableName))
		{
			Header.ConsoleVariables.emplace_back(Utf8(VariableName), Variable->GetInt());
		}
	}
	Header.ConsoleVariables.emplace_back(
		"PredictTargetGameplayEffects", UAbilitySystemGlobals::Get().ShouldPredictTargetGameplayEffects() ? 1 : 0);
	return Header;
}
}

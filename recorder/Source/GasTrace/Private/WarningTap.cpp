#include "WarningTap.h"

#include "CoreGlobals.h"
#include "Engine/World.h"
#include "EngineSpelling.h"
#include "Misc/OutputDeviceRedirector.h"

namespace GasTrace
{
namespace
{
bool IsAbilitySystem(const FName& Category)
{
	static const FName Categories[] = {
		FName(TEXT("LogAbilitySystem")), FName(TEXT("LogGameplayEffects")), FName(TEXT("LogPredictionKey")), FName(TEXT("LogGameplayCues"))};
	return MakeArrayView(Categories).Contains(Category);
}
}

FWarningTap::FWarningTap(FCaptureStream& InStream, const UWorld& InWorld)
	: Stream(InStream)
	, World(&InWorld)
{
	GLog->AddOutputDevice(this);
}

FWarningTap::~FWarningTap()
{
	GLog->RemoveOutputDevice(this);
}

// In the editor, GWorld is whichever play world is being ticked.
void FWarningTap::Serialize(const TCHAR* Text, ELogVerbosity::Type Verbosity, const FName& Category)
{
	if ((Verbosity & ELogVerbosity::VerbosityMask) <= ELogVerbosity::Warning && IsInGameThread() && GWorld.GetReference() == World && IsAbilitySystem(Category))
	{
		const FCaptureStream::FTimer Timer(Stream);
		Stream.Write(FWarningLogged{Utf8(Text)});
	}
}
}

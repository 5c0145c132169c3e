using UnrealBuildTool;

public class GasTrace : ModuleRules
{
	public GasTrace(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		// The files keep private names in anonymous namespaces, which a unity build would merge.
		bUseUnity = false;

		PrivateDependencyModuleNames.AddRange(new string[]
		{
			"Core", "CoreUObject", "Engine", "GameplayAbilities", "GameplayTags", "GameplayTasks", "NetCore"
		});
		SetupIrisSupport(Target);

		// Without this, a std::mutex built by MSVC 14.40 or later crashes if an older msvcp140.dll is loaded.
		PrivateDefinitions.Add("_DISABLE_CONSTEXPR_MUTEX_CONSTRUCTOR");
	}
}

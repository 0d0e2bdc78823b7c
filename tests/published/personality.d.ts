export type PresetType = "balanced" | "professional" | "friendly" | "casual" | "expert" | "playful" | "empathetic" | "concise";
export interface PersonalityTraitsWire {
  senseOfHumor: number;
  seriousness: number;
  directness: number;
  creativity: number;
  empathy: number;
  formality: number;
  verbosity: number;
  enthusiasm: number;
}
export interface PersonalityProfileWire {
  id: string;
  userId: string;
  name: string;
  traits: PersonalityTraitsWire;
  customInstructions: string | null;
  exampleResponses: Array<string>;
  avoidPhrases: Array<string>;
  preferredPhrases: Array<string>;
  agentName: string | null;
  agentRole: string | null;
  agentTone: string | null;
  isActive: boolean;
  isPreset: boolean;
  presetType: PresetType | null;
  createdAt: string;
  updatedAt: string;
}
export interface PresetDefinitionWire {
  type: PresetType;
  name: string;
  description: string;
  traits: PersonalityTraitsWire;
  icon?: string;
}
export interface PersonalityProfileCreateBody {
  name: string;
  traits?: Partial<PersonalityTraitsWire>;
  customInstructions?: string;
  exampleResponses?: Array<string>;
  avoidPhrases?: Array<string>;
  preferredPhrases?: Array<string>;
  agentName?: string;
  agentRole?: string;
  agentTone?: string;
}
export interface PersonalityProfileUpdateBody {
  name?: string;
  traits?: Partial<PersonalityTraitsWire>;
  customInstructions?: string | null;
  exampleResponses?: Array<string>;
  avoidPhrases?: Array<string>;
  preferredPhrases?: Array<string>;
  agentName?: string | null;
  agentRole?: string | null;
  agentTone?: string | null;
}
export interface TenantPersonalityProfileWire {
  id: string;
  tenantId: string;
  name: string;
  traits: PersonalityTraitsWire;
  customInstructions: string | null;
  exampleResponses: Array<string>;
  avoidPhrases: Array<string>;
  preferredPhrases: Array<string>;
  agentName: string | null;
  agentRole: string | null;
  agentTone: string | null;
  isActive: boolean;
  source: "manual" | "mcp";
  templateSourceUserId: string | null;
  templateSourceProfileId: string | null;
  createdAt: string;
  updatedAt: string;
}
export interface TenantPersonalityCreateBody {
  name: string;
  traits?: Partial<PersonalityTraitsWire>;
  customInstructions?: string;
  exampleResponses?: Array<string>;
  avoidPhrases?: Array<string>;
  preferredPhrases?: Array<string>;
  agentName?: string;
  agentRole?: string;
  agentTone?: string;
}
export interface TenantPersonalityUpdateBody {
  name?: string;
  traits?: Partial<PersonalityTraitsWire>;
  customInstructions?: string | null;
  exampleResponses?: Array<string>;
  avoidPhrases?: Array<string>;
  preferredPhrases?: Array<string>;
  agentName?: string | null;
  agentRole?: string | null;
  agentTone?: string | null;
}
export interface TenantPersonalityCloneBody {
  sourceUserId: string;
  sourceProfileId: string;
  name?: string;
}
export interface ActivePersonalityWire {
  profile: PersonalityProfileWire | null;
  isDefault: boolean;
}
export interface ActiveTenantPersonalityWire {
  profile: TenantPersonalityProfileWire | null;
  isDefault: boolean;
}

struct Vertex { float3 position : POSITION; float3 normal : NORMAL; float2 uv : TEXCOORD0; };
struct Varyings { float4 clip : SV_Position; float3 normal : NORMAL; float2 uv : TEXCOORD0; };
struct Camera { float4x4 projection; float4x4 view; float4 light; float3 eye; };
cbuffer frame : register(b0) { Camera camera; }

Varyings main(Vertex input, uint instance : SV_InstanceID) {
  Varyings output = (Varyings)0;
  float4 seen = mul(camera.view, float4(input.position + instance, 1.0));
  output.clip = mul(camera.projection, seen);
  output.normal = mul((float3x3)camera.view, input.normal) - camera.light.xyz;
  output.uv = input.uv;
  return output;
}

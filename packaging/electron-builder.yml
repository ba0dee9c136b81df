appId: app.tablesight.desktop
productName: Tablesight
directories:
  output: dist
  buildResources: packaging
files:
  - out/**
  - armies/**
  - calibration/**
  - demo/frames/**
  - demo/setup.json
  - models/*.onnx
  - models/*.json
  # Only this platform's native build, and only the WebAssembly build that Node uses.
  - '!node_modules/onnxruntime-node/bin/*/!(${platform})/**'
  - '!node_modules/onnxruntime-node/bin/*/*/!(${arch})/**'
  - '!node_modules/onnxruntime-web/{lib,docs}/**'
  - '!node_modules/onnxruntime-web/dist/!(ort.node.min.*|ort-wasm-simd-threaded.mjs|ort-wasm-simd-threaded.wasm)'
asarUnpack:
  - models/**
  - node_modules/onnxruntime-node/bin/**
  - node_modules/onnxruntime-web/dist/**
# onnxruntime's binaries use Node-API, so they need no rebuilding for Electron.
npmRebuild: false
# The app holds the camera's permission, so no other program may run code as it.
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
toolsets:
  # The default AppImage runtime needs libfuse2, which Ubuntu no longer installs; this one is linked statically.
  appimage: 1.0.3

win:
  target: nsis
mac:
  category: public.app-category.games
  minimumSystemVersion: '13.0'
  target:
    - target: dmg
      arch: [arm64, x64]
  # Signed ad hoc, which Apple silicon requires. With a certificate, name it here.
  identity: '-'
  hardenedRuntime: true
  entitlements: packaging/entitlements.mac.plist
  entitlementsInherit: packaging/entitlements.mac.plist
  extendInfo:
    NSCameraUsageDescription: Tablesight watches your table to measure ranges. The picture stays on this computer.
    NSLocalNetworkUsageDescription: Players' phones can join the game, once you allow it.
linux:
  category: Game
  target: AppImage

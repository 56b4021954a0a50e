// Starts a check when the loader asks, and sees that only the newest one reaches the panel.
'use strict';

const checks = require( './checks.js' );
const Failure = require( './failure.js' );
const { selectionIn } = require( './layout.js' );
const marks = require( './marks.js' );
const page = require( './page.js' );
const Panel = require( './panel.js' );
const Service = require( './service.js' );

const MODULES = [
	'jquery.textSelection',
	'mediawiki.api',
	'mediawiki.jqueryMsg',
	'mediawiki.language',
	'mediawiki.storage',
	'mediawiki.Title',
	'oojs-ui-core'
];

function create( host ) {
	const panel = new Panel( host, close );
	const tools = { panel, service: new Service( host.service ), settings: host };
	let controller = new AbortController();
	let cancel = null;

	// The marks stay, and a click on one brings the panel back.
	function close() {
		if ( cancel ) {
			cancel();
		}
		marks.tint( [] );
		panel.close();
	}

	function dismiss() {
		marks.clear();
		close();
	}

	function offers() {
		return [
			page.edit() && [ mw.msg( 'crosscheck-edit' ), () => open( 'edit' ) ],
			page.article() && [ mw.msg( 'crosscheck-article' ), () => open( 'article' ) ]
		].filter( Boolean );
	}

	/**
	 * @param {Function} work Takes an AbortSignal. Called again, it goes on from where it stopped.
	 */
	async function attempt( work ) {
		controller.abort();
		controller = new AbortController();
		const { signal } = controller;
		const again = () => attempt( work );
		const unmark = () => marks.count() ? [ [ mw.msg( 'crosscheck-unmark' ), dismiss ] ] : [];
		cancel = () => {
			cancel = null;
			controller.abort();
			panel.showNotice( new Failure( 'cancelled' ), [ [ mw.msg( 'crosscheck-continue' ), again ], ...unmark() ] );
		};
		panel.showLoading( cancel );
		try {
			await work( signal );
			if ( !signal.aborted ) {
				cancel = null;
				panel.showDone( work.isEditable ? [ [ mw.msg( 'crosscheck-again' ), again ] ] : unmark() );
			}
		} catch ( error ) {
			if ( signal.aborted ) {
				return;
			}
			cancel = null;
			if ( !( error instanceof Failure ) ) {
				mw.log.error( error );
			}
			const failure = error instanceof Failure ? error : new Failure( 'failed' );
			panel.showNotice(
				failure, failure.mayPass ? [ [ mw.msg( 'crosscheck-retry' ), again ], ...unmark() ] : offers()
			);
		}
	}

	function open( check, selection ) {
		// The selection is read first, since taking the marks away moves it.
		const work = checks[ check ]( tools, selection );
		marks.clear();
		marks.tint( [] );
		page.closeMenu();
		panel.start( check );
		attempt( work );
	}

	// The text that the results speak of is about to be replaced.
	mw.hook( 've.activationStart' ).add( dismiss );
	mw.hook( 've.deactivationComplete' ).add( dismiss );
	return { open, selectionIn };
}

module.exports = function ( { messages, styles } ) {
	const host = mw.libs.crosscheck;
	let core;
	host.core = async () => {
		await mw.loader.using( MODULES );
		// A load that the loader gave up on may still arrive, alongside its repetition.
		if ( !core ) {
			mw.messages.set( Object.assign( messages, host.messages ) );
			mw.util.addCSS( styles );
			core = create( host );
		}
		return core;
	};
};
